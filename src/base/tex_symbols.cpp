#include "base/tex_symbols.hpp"

#include <array>

namespace vecscope {
namespace {

// clang-format off
constexpr auto symbols = std::to_array<TexSymbol>({
    {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ϵ"}, {"varepsilon", "ε"},
    {"zeta", "ζ"}, {"eta", "η"}, {"theta", "θ"}, {"vartheta", "ϑ"}, {"iota", "ι"}, {"kappa", "κ"}, {"lambda", "λ"},
    {"mu", "μ"}, {"nu", "ν"}, {"xi", "ξ"}, {"pi", "π"}, {"rho", "ρ"}, {"sigma", "σ"}, {"tau", "τ"}, {"upsilon", "υ"},
    {"phi", "ϕ"}, {"varphi", "φ"}, {"chi", "χ"}, {"psi", "ψ"}, {"omega", "ω"}, {"Gamma", "Γ"}, {"Delta", "Δ"},
    {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Xi", "Ξ"}, {"Pi", "Π"}, {"Sigma", "Σ"}, {"Phi", "Φ"}, {"Psi", "Ψ"},
    {"Omega", "Ω"}, {"times", "×"}, {"cdot", "·"}, {"div", "÷"}, {"pm", "±"}, {"mp", "∓"}, {"circ", "∘"},
    {"ast", "∗"}, {"oplus", "⊕"}, {"otimes", "⊗"}, {"cap", "∩"}, {"cup", "∪"}, {"wedge", "∧"}, {"vee", "∨"},
    {"le", "≤"}, {"leq", "≤"}, {"ge", "≥"}, {"geq", "≥"}, {"ne", "≠"}, {"neq", "≠"}, {"approx", "≈"},
    {"equiv", "≡"}, {"sim", "∼"}, {"cong", "≅"}, {"propto", "∝"}, {"perp", "⟂"}, {"parallel", "∥"}, {"in", "∈"},
    {"notin", "∉"}, {"subset", "⊂"}, {"subseteq", "⊆"}, {"to", "→"}, {"rightarrow", "→"}, {"leftarrow", "←"},
    {"mapsto", "↦"}, {"Rightarrow", "⇒"}, {"implies", "⇒"}, {"iff", "⇔"}, {"Leftrightarrow", "⇔"},
    {"leftrightarrow", "↔"}, {"infty", "∞"}, {"partial", "∂"}, {"nabla", "∇"}, {"angle", "∠"}, {"triangle", "△"},
    {"top", "⊤"}, {"ell", "ℓ"}, {"emptyset", "∅"}, {"forall", "∀"}, {"exists", "∃"}, {"sum", "∑"}, {"prod", "∏"},
    {"int", "∫"}, {"ldots", "…"}, {"dots", "…"}, {"cdots", "⋯"}, {"vdots", "⋮"}, {"ddots", "⋱"}, {"langle", "⟨"},
    {"rangle", "⟩"}, {"Vert", "‖"}, {"lVert", "‖"}, {"rVert", "‖"}, {"vert", "|"}, {"lvert", "|"}, {"rvert", "|"},
    {"mid", "∣"}, {"prime", "′"}, {"degree", "°"}, {"checkmark", "✓"}, {"backslash", "\\"},
});
// clang-format on

constexpr size_t greekCount = 36; ///< They come first.

} // namespace

std::span<const TexSymbol> texSymbols() { return symbols; }
std::span<const TexSymbol> greekLetters() { return texSymbols().first(greekCount); }

} // namespace vecscope
