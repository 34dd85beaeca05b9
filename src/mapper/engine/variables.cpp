#include "mapper/engine/variables.hpp"

#include <algorithm>
#include <ranges>

namespace waybill::mapper {

Variables::Variables(std::deque<Scope>& scopes, const Frame* outer) : scopes_{scopes} {
  for (; outer != nullptr; outer = outer->parent) {
    const auto& names = outer->scope->names;
    for (std::size_t index = names.size(); index-- > 0;) {
      declarations_[names[index]].push_back({{outer->scope, index}, false, false});
    }
  }
  for (auto& [name, declarations] : declarations_) std::ranges::reverse(declarations);
}

const Scope& Variables::open(std::span<const std::string> given, std::span<const syntax::NodePointer> body) {
  Scope& scope = *open_.emplace_back(&scopes_.emplace_back());
  for (const std::string& name : given) {
    declarations_[name].push_back({{&scope, scope.names.size()}, true, !body.empty()});
    scope.names.emplace_back(name);
  }
  for (const syntax::NodePointer& node : body) declare_bindings(*node, scope);
  return scope;
}

void Variables::declare_bindings(const syntax::Node& node, Scope& scope) {
  if (node.form == syntax::Form::block || node.form == syntax::Form::lambda) return;
  if (node.form == syntax::Form::binding) {
    auto& declarations = declarations_[node.text];
    if (declarations.empty() || declarations.back().slot.scope != &scope) {
      declarations.push_back({{&scope, scope.names.size()}, false, true});
      scope.names.emplace_back(node.text);
    }
  }
  syntax::for_each_child(node, [&](const syntax::Node& child) { declare_bindings(child, scope); });
}

void Variables::close_to(std::size_t depth) {
  for (; open_.size() > depth; open_.pop_back()) {
    for (const std::string_view name : open_.back()->names) declarations_[name].pop_back();
  }
}

void Variables::capture() {
  for (auto scope = open_.rbegin(); scope != open_.rend() && !(*scope)->captured; ++scope)
    (*scope)->captured = true;
}

std::vector<Slot> Variables::slots_to_read(std::string_view name) const {
  std::vector<Slot> slots;
  const auto found = declarations_.find(name);
  if (found == declarations_.end()) return slots;
  for (const Declaration& declaration : std::views::reverse(found->second)) {
    slots.push_back(declaration.slot);
    if (declaration.is_given) break;
  }
  return slots;
}

Slot Variables::slot_to_bind(std::string_view name) const {
  const auto& declarations = declarations_.at(name);
  return std::find_if(declarations.rbegin(), declarations.rend(),
                      [](const Declaration& declaration) { return declaration.can_be_bound; })
      ->slot;
}

}  // namespace waybill::mapper
