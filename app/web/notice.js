/*! vecscope, under the MIT licence. Parts of these works are compiled into it; third_party/NOTICES.md in its source says
which program has which, and how to build it again with other versions of them.

MIT: Emscripten (c) the Emscripten authors; musl (c) Rich Felker et al.; glm (c) G-Truc Creation; {fmt} (c) Victor
Zverovich; fast_float (c) its authors; meshoptimizer (c) Arseny Kapoulkine; JSON for Modern C++ (c) Niels Lohmann; Dear
ImGui (c) Omar Cornut; Expat (c) Thai Open Source Software Center Ltd, Clark Cooper and its maintainers; TinyGLTF (c) Syoyo
Fujita and contributors; HarfBuzz (c) Google, Behdad Esfahbod, Red Hat and others, in the licence's older form.
LGPL-2.1-or-later: FriBidi (c) Behdad Esfahbod and Sharif FarsiWeb; libcsv (c) Robert Gamble.
MPL-2.0: Eigen, whose source is at https://eigen.tuxfamily.org. Apache-2.0: Draco, and with the LLVM exception libc++.
BSL-1.0: Boost, Clipper, UTF8-CPP. Zlib and libpng, under their own licences.
This software is based in part on the work of the FreeType Team.
The fonts are Inter and JetBrains Mono (OFL-1.1) and Latin Modern (GUST Font License).

The MIT licence: Permission is hereby granted, free of charge, to any person obtaining a copy of this software and
associated documentation files (the "Software"), to deal in the Software without restriction, including without limitation
the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit
persons to whom the Software is furnished to do so, subject to the following conditions: The above copyright notice and
this permission notice shall be included in all copies or substantial portions of the Software.
THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE
WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR
COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE,
ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE. */
