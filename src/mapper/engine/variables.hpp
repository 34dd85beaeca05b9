#pragma once

#include <deque>

#include "mapper/engine/scope.hpp"
#include "mapper/language/syntax.hpp"

namespace waybill::mapper {

/// The scopes that are open at the compiler's place in a map.
class Variables {
 public:
  /// New scopes are kept in `scopes`. Those of `outer` are open from the start.
  Variables(std::deque<Scope>& scopes, const Frame* outer);

  /// Opens a scope for `given`, which always have a value, and for whatever `:=` binds directly in `body`.
  const Scope& open(std::span<const std::string> given, std::span<const syntax::NodePointer> body = {});
  /// Closes scopes until only `depth` are open.
  void close_to(std::size_t depth);
  [[nodiscard]] std::size_t depth() const { return open_.size(); }

  /// Notes that a function made here keeps every open scope alive.
  void capture();

  /// Where a variable may be, innermost first: a block's own has no value until its `:=` has run.
  [[nodiscard]] std::vector<Slot> slots_to_read(std::string_view name) const;
  [[nodiscard]] Slot slot_to_bind(std::string_view name) const;

 private:
  struct Declaration {
    Slot slot;
    bool is_given;
    bool can_be_bound;  // Not so for a path's variables: `:=` always binds in a block or a function.
  };

  void declare_bindings(const syntax::Node& node, Scope& scope);

  std::deque<Scope>& scopes_;
  std::vector<Scope*> open_;
  std::unordered_map<std::string_view, std::vector<Declaration>> declarations_;
};

}  // namespace waybill::mapper
