// `|pattern|update, deletion|`. Values never change, so the edits are noted against a copy in which each
// object has an address of its own, and then the copy is built again with them.
#include "mapper/engine/expression.hpp"
#include "mapper/engine/function.hpp"

namespace waybill::mapper {
namespace {

/// New content for objects, by the address of their members.
using Edits = std::unordered_map<const Member*, Value>;

Value rebuilt(Value value, const Edits& edits, Machine& machine) {
  machine.descend();
  if (value.is(Kind::array)) {
    const auto items = machine.copy(value.items());
    for (Value& item : items) item = rebuilt(item, edits, machine);
    return Value::array(items);
  }
  if (!value.is(Kind::object)) return value;
  if (const auto edit = edits.find(value.members().data()); edit != edits.end()) value = edit->second;
  List<Member> members{machine, std::max<std::size_t>(value.members().size(), 1)};
  for (const Member& member : value.members())
    members.add({member.key, rebuilt(member.value, edits, machine)});
  return Value::object(members.span());
}

struct Rules {
  Repeated pattern, update, deletion;
  Position position;
};

class Transformer final : public Function {
 public:
  Transformer(const Rules& rules, Frame* frame) : rules_{rules}, frame_{frame} {}

  Value call(Call& call) const override {
    if (!call[0].exists()) return {};
    if (!call[0].is(Kind::object) && !call[0].is(Kind::array)) {
      fail("T0410", "a transform works on an object or an array, not " + describe(call[0]), rules_.position);
    }
    Edits edits;
    const Value copy = rebuilt(call[0], edits, call.machine);
    const Value matches = rules_.pattern.evaluate(copy, frame_, call.machine);
    for (const Value match : items_of(matches)) {
      if (!match.is(Kind::object)) continue;
      Value& latest = edits.try_emplace(match.members().data(), match).first->second;
      latest = pruned(updated(latest, call.machine), call.machine);
    }
    return rebuilt(copy, edits, call.machine);
  }

 private:
  Value updated(Value object, Machine& machine) const {
    const Value update = rules_.update.evaluate(object, frame_, machine);
    if (!update.exists()) return object;
    if (!update.is(Kind::object)) {
      fail("T2011", "a transform's update must be an object, not " + describe(update), rules_.position);
    }
    MemberList members{machine};
    members.merge(object);
    members.merge(update);
    return members.object();
  }

  Value pruned(Value object, Machine& machine) const {
    if (!rules_.deletion.expression) return object;
    const Value names = rules_.deletion.evaluate(object, frame_, machine);
    MemberList members{machine};
    members.merge(object);
    for (const Value name : items_of(names)) {
      if (!name.is(Kind::string)) {
        fail("T2012", "a transform deletes by name, so it needs strings, not " + describe(name),
             rules_.position);
      }
      members[Key{name.as_string()}] = {};
    }
    return members.object();
  }

  const Rules& rules_;
  Frame* frame_;
};

class Transform final : public Expression {
 public:
  explicit Transform(Rules rules) : rules_{std::move(rules)} {}

  Value evaluate(Value /*context*/, Frame* frame, Machine& machine) const override {
    return machine.make<Transformer>(rules_, frame)->value();
  }

 private:
  Rules rules_;
};

}  // namespace

ExpressionPointer make_transform(Repeated pattern, Repeated update, Repeated deletion, Position position) {
  return std::make_unique<Transform>(
      Rules{std::move(pattern), std::move(update), std::move(deletion), position});
}

}  // namespace waybill::mapper
