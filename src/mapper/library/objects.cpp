#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

Value keys(const Call& call) {
  MemberList all{call.machine};
  for_each_leaf(call[0], call.machine, [&](Value leaf) {
    if (leaf.is(Kind::object)) all.merge(leaf);
  });
  const auto members = all.object().members();
  Sequence names{call.machine, members.size()};
  for (const Member& member : members) names.add(Value::string(member.key.name()));
  return names.sequence();
}

Value lookup(const Call& call) {
  if (!call[1].exists()) return {};
  call.machine.spend_on(call[1].as_string());
  return look_up(call[0], Key{call[1].as_string()}, call.machine);
}

Value spread(const Call& call) {
  Sequence parts{call.machine};
  for_each_leaf(call[0], call.machine, [&](Value leaf) {
    if (!leaf.is(Kind::object)) return parts.add(leaf);
    for (const Member& member : leaf.members()) parts.add(Value::object({&member, 1}));
  });
  return call[0].is(Kind::array) && !call[0].items().empty() ? parts.array() : parts.sequence();
}

Value merge(const Call& call) {
  MemberList merged{call.machine};
  for (const Value object : call[0].items()) merged.merge(object);
  return merged.object();
}

/// What the function in the second argument gives for one member of the object in the first.
Value answer_for(const Call& call, const Member& member) {
  return offer(call[1], call.machine, member.value, Value::string(member.key.name()), call[0]);
}

Value each(const Call& call) {
  Sequence results{call.machine, call[0].members().size()};
  for (const Member& member : call[0].members()) results.add(answer_for(call, member));
  return results.sequence();
}

Value sift(const Call& call) {
  List<Member> kept{call.machine};
  for (const Member& member : call[0].members()) {
    if (is_truthy(answer_for(call, member), call.machine)) kept.add(member);
  }
  return kept.size() == 0 ? Value{} : Value::object(kept.span());
}

/// No value ever changes, so each is its own copy.
Value clone(const Call& call) { return call[0].with_marks(0); }

using enum BuiltinDefinition::Trait;

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"keys", "x-", keys},
    {"lookup", "x-s", lookup},
    {"spread", "x-", spread},
    {"merge", "a<o>", merge},
    {"each", "o-f", each, impure},
    {"sift", "o-f", sift, impure},
    {"clone", "(oa)-", clone},
});

}  // namespace

Library object_functions() { return functions; }

}  // namespace waybill::mapper
