// Variables. The compiler turns each name into slots, so no name is looked up while a map runs.
#pragma once

#include <string_view>
#include <vector>

#include "mapper/engine/values.hpp"

namespace waybill::mapper {

/// The variables of a block, a function, or one binding in a path.
struct Scope {
  std::vector<std::string_view> names;
  bool captured = false;  // A function made inside may outlive it.
};

struct Slot {
  const Scope* scope;
  std::size_t index;
};

/// The values of a scope's variables, for one time that it is entered.
struct Frame {
  const Scope* scope;
  Frame* parent;
  Value* values;
};

/// The nearest frame of `scope`, or null.
inline Frame* frame_of(const Scope* scope, Frame* frame) {
  while (frame != nullptr && frame->scope != scope) frame = frame->parent;
  return frame;
}

/// A frame that lasts for the whole run, with every variable unbound.
inline Frame* lasting_frame(const Scope& scope, Frame* parent, Machine& machine) {
  auto* const values = machine.allocate<Value>(scope.names.size());
  std::uninitialized_fill_n(values, scope.names.size(), Value{}.with_marks(mark::unbound));
  return machine.make<Frame>(&scope, parent, values);
}

/// A frame that ends with this object, unless its scope is captured.
class LocalFrame {
 public:
  [[gnu::always_inline]] LocalFrame(const Scope& scope, Frame* parent, Machine& machine)
      : values_{machine, scope.captured ? 0 : scope.names.size()},
        local_{&scope, parent, values_.span().data()},
        frame_{scope.captured ? lasting_frame(scope, parent, machine) : &local_} {
    std::ranges::fill(values_.span(), Value{}.with_marks(mark::unbound));
  }

  [[nodiscard]] Frame* get() const { return frame_; }

 private:
  Scratch<Value> values_;
  Frame local_;
  Frame* frame_;
};

}  // namespace waybill::mapper
