#include "eval/stored_value.hpp"

#include "base/overloaded.hpp"

namespace vecscope {

Value storedValue(Value value, NumberMode mode) {
    if (mode == NumberMode::Float64) return value;
    const auto all = [&](auto numbers) {
        for (double& x : numbers) x = stored(x, mode);
        return numbers;
    };
    return std::visit(Overloaded{
                          [&](const Number& n) -> Value {
                              return Number{stored(n.value, mode), n.isAngle};
                          },
                          [&](const Complex& z) {
                              return complexValue({stored(z.re, mode), stored(z.im, mode)});
                          },
                          [&](const Vector& v) -> Value { return all(v); },
                          [&](const Point& p) -> Value { return Point{toVec3(all(toVector(p.position)))}; },
                          [&](const Ref<Matrix>& m) -> Value {
                              Matrix result = *m;
                              result.entries = all(result.entries);
                              return share(std::move(result));
                          },
                          [&](const Quaternion& q) -> Value {
                              return Quaternion{stored(q.w, mode), toVec3(all(toVector(q.xyz))), q.restingAxis};
                          },
                          [&](const Ref<List>& list) -> Value {
                              if (!list->isPacked() || list->hasHoles()) return list;
                              return share(List(list->itemType(), list->width(), all(list->numbers())));
                          },
                          [&](const auto&) { return value; },
                      },
                      value);
}

} // namespace vecscope
