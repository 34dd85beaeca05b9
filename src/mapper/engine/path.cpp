// Between the steps of a path, a sequence of one item that is not an array is just that item, and an empty
// one is absent. So a path that meets no array allocates nothing.
#include "mapper/engine/path.hpp"

#include "mapper/engine/arithmetic.hpp"
#include "mapper/engine/stages.hpp"

namespace waybill::mapper {
namespace {

[[gnu::always_inline]] inline Value evaluate_and_filter(const Step& step, Value item, Frame* frame,
                                                        Machine& machine) {
  Value value = step.evaluate(item, frame, machine);
  for (const Stage& stage : step.stages) value = filtered(stage, value, frame, machine);
  return value;
}

/// The result of a step that found only `value`. An array that ends a path is left as it is.
Value sole_result(Value value, bool is_last, Machine& machine) {
  if (!value.is(Kind::array) || (is_last && !has_mark(value, mark::sequence))) return value;
  if (has_mark(value, mark::constructed)) value = wrapped(value, machine);
  return value.with_marks(mark::sequence);
}

Value sorted(const Step& step, Value stream, Frame* frame, Machine& machine) {
  const auto tuples = tuples_of(items_of(stream), frame, machine);
  sort(step.sort_terms, tuples, machine);
  stream = sequence_of(tuples, machine);
  for (const Stage& stage : step.stages) stream = filtered(stage, stream, frame, machine);
  return stream;
}

Value step_over_each(const Step& step, std::span<const Value> items, bool is_last, Frame* frame,
                     Machine& machine) {
  Value first;
  std::optional<Sequence> results;
  const auto add = [&](Value value) {
    return has_mark(value, mark::constructed) ? results->add(value) : results->add_items(value);
  };
  for (const Value& item : items) {
    const Value value = evaluate_and_filter(step, item, frame, machine);
    if (!value.exists()) continue;
    if (!first.exists()) {
      first = value;
      continue;
    }
    if (!results) {
      results.emplace(machine, step.stages.empty() ? items.data() + items.size() - &item + 1 : 2);
      add(first);
    }
    add(value);
  }
  return results ? results->sequence() : sole_result(first, is_last, machine);
}

Frame* bound(const Scope* scope, Value value, Frame* frame, Machine& machine) {
  return scope == nullptr ? frame : machine.make<Frame>(scope, frame, machine.make<Value>(value));
}

std::span<Tuple> step_over_tuples(const Step& step, std::span<const Tuple> tuples, Machine& machine) {
  List<Tuple> results{machine};
  for (const Tuple& from : tuples) {
    const std::size_t start = results.size();
    Frame* const frame = bound(step.parent, from.item, from.frame, machine);
    if (step.carries) {
      machine.spend(step.expression.steps);
      step.expression.expression->stream({from.item, frame}, machine, results);
    } else {
      const Value value = step.evaluate(from.item, frame, machine);
      for (const Value item : items_of(value)) results.add({item, frame});
    }
    for (std::size_t at = start; at < results.size(); ++at) {
      Tuple& result = results.span()[at];
      result.frame = bound(step.context, result.item, result.frame, machine);
      result.frame = bound(step.position, count_value(at - start), result.frame, machine);
      if (step.context != nullptr) result.item = from.item;
    }
  }
  return results.span();
}

/// Once a step has bound a variable, predicates count places in the whole stream.
std::span<Tuple> apply_stages(const Step& step, std::span<Tuple> tuples, Machine& machine) {
  for (const Stage& stage : step.stages) {
    if (stage.position == nullptr) {
      tuples = filtered(stage, tuples, machine);
      continue;
    }
    for (std::size_t at = 0; at < tuples.size(); ++at) {
      tuples[at].frame = bound(stage.position, count_value(at), tuples[at].frame, machine);
    }
  }
  return tuples;
}

/// A path in which no step binds a variable.
class Path final : public Expression {
 public:
  Path(std::vector<Step> steps, const PathPlan& plan)
      : steps_{std::move(steps)},
        start_{plan.start},
        keeps_array_{plan.keeps_array},
        position_{plan.position} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    return resume(0, context, frame, machine);
  }

  /// Goes on from step `next`, given what the steps before it found.
  Value resume(std::size_t next, Value stream, Frame* frame, Machine& machine) const {
    return finished(walk(next, stream, true, frame, machine), machine);
  }

  /// What the steps find, before a sequence collapses. `ends` is false if more steps will follow.
  Value walk(std::size_t next, Value stream, bool ends, Frame* frame, Machine& machine) const {
    return at_position(position_, [&] {
      for (; next < steps_.size() && (next == 0 || stream.exists()); ++next) {
        const Step& step = steps_[next];
        const bool is_last = ends && next + 1 == steps_.size();
        if (!step.sort_terms.empty()) {
          stream = sorted(step, stream, frame, machine);
        } else if (stream.is(Kind::array) && (next > 0 || start_ == Start::each_item)) {
          stream = step_over_each(step, stream.items(), is_last, frame, machine);
        } else {
          stream = evaluate_and_filter(step, stream, frame, machine);
          if (start_ != Start::selection) stream = sole_result(stream, is_last, machine);
        }
      }
      return stream;
    });
  }

  Value finished(Value stream, Machine& machine) const {
    const bool is_sole = stream.is(Kind::array) ? stream.marks() == mark::constructed : stream.exists();
    if (keeps_array_ && is_sole) stream = wrapped(stream, machine).with_marks(mark::sequence);
    return collapsed(stream, keeps_array_);
  }

 private:
  std::vector<Step> steps_;
  Start start_;
  bool keeps_array_;
  Position position_;
};

/// A step that is a plain `name`, or `name[0]`.
struct Hop {
  Key name;
  bool takes_first;
};

std::optional<Hop> as_hop(const Step& step) {
  if (!step.name || step.stages.size() > 1) return std::nullopt;
  if (step.stages.empty()) return Hop{*step.name, false};
  const auto index = step.stages.front().predicate.expression->constant();
  return index && index->is_copy_of(Value::integer(0)) ? std::optional{Hop{*step.name, true}} : std::nullopt;
}

/// A path that starts with hops, as most do. It takes them at the least cost for as long as they go from
/// object to object, and leaves all else to the general path.
class Route final : public Expression {
 public:
  Route(std::vector<Hop> hops, bool are_all, std::unique_ptr<const Path> path)
      : hops_{std::move(hops)}, are_all_{are_all}, path_{std::move(path)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    std::size_t taken = 0;
    for (const Hop& hop : hops_) {
      if (!context.is(Kind::object) || context.members().size() > Machine::scanned_members_max) break;
      Value found = context[hop.name];
      if (!found.exists()) return {};
      if (hop.takes_first && found.is(Kind::array) && !found.items().empty()) found = found.items().front();
      if (found.marks() != 0 || (hop.takes_first && found.is(Kind::array))) break;
      if (are_all_ && &hop == &hops_.back()) return found;
      context = found;
      ++taken;
    }
    return path_->resume(taken, context, frame, machine);
  }

 private:
  std::vector<Hop> hops_;
  bool are_all_;  // Nothing is left to do after them.
  std::unique_ptr<const Path> path_;
};

/// A path whose steps work on tuples, from the first that binds a variable.
class BindingPath final : public Expression {
 public:
  BindingPath(std::vector<Step> plain_steps, PathPlan plan)
      : starts_plain_{!plain_steps.empty()}, plain_{std::move(plain_steps), plan}, plan_{std::move(plan)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    return at_position(plan_.position, [&] {
      const auto tuples = walk({context, frame}, machine);
      if (plan_.grouping) return group(*plan_.grouping, tuples, frame, machine);
      return collapsed(sequence_of(tuples, machine), plan_.keeps_array);
    });
  }

  void stream(Tuple from, Machine& machine, List<Tuple>& out) const override {
    if (plan_.grouping) return Expression::stream(from, machine, out);
    out.add_all(walk(from, machine));
  }

 private:
  std::span<Tuple> walk(Tuple from, Machine& machine) const {
    const Value stream = plain_.walk(0, from.item, false, from.frame, machine);
    const bool each = starts_plain_ || (plan_.start == Start::each_item && stream.is(Kind::array));
    auto tuples = tuples_of(each ? items_of(stream) : std::span{&stream, 1}, from.frame, machine);
    for (const Step& step : plan_.steps) {
      if (step.sort_terms.empty()) {
        tuples = step_over_tuples(step, tuples, machine);
      } else {
        sort(step.sort_terms, tuples, machine);
      }
      tuples = apply_stages(step, tuples, machine);
    }
    return tuples;
  }

  bool starts_plain_;
  Path plain_;
  PathPlan plan_;  // With only the steps after those of `plain_`.
};

/// `path{key: value}`, where the path binds nothing.
class GroupedPath final : public Expression {
 public:
  GroupedPath(std::unique_ptr<const Path> path, ExpressionPointer grouping)
      : path_{std::move(path)}, grouping_{std::move(grouping)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    return grouping_->evaluate(path_->walk(0, context, true, frame, machine), frame, machine);
  }

 private:
  std::unique_ptr<const Path> path_;
  ExpressionPointer grouping_;
};

/// `*`
Value children(Value context, Machine& machine) {
  Sequence found{machine};
  bool met_array = false;
  const auto add = [&](Value value) {
    met_array |= value.is(Kind::array);
    for_each_leaf(value, machine, [&](Value leaf) { found.add(leaf); });
  };
  if (context.is(Kind::array)) std::ranges::for_each(context.items(), add);
  if (context.is(Kind::object)) std::ranges::for_each(context.members(), add, &Member::value);
  return met_array ? found.array() : found.sequence();
}

void add_descendants(Value value, Sequence& found, Machine& machine) {
  for_each_leaf(value, machine, [&](Value leaf) {
    found.add(leaf);
    if (!leaf.is(Kind::object)) return;
    for (const Member& member : leaf.members()) add_descendants(member.value, found, machine);
  });
}

/// `**`
Value descendants(Value context, Machine& machine) {
  Sequence found{machine};
  add_descendants(context, found, machine);
  return found.sequence();
}

template <Value (*find)(Value, Machine&)>
class Wildcard final : public Expression {
 public:
  explicit Wildcard(bool keeps_array) : keeps_array_{keeps_array} {}

  Value evaluate(Value context, Frame* /*frame*/, Machine& machine) const override {
    return collapsed(find(context_value(context), machine), keeps_array_);
  }

 private:
  bool keeps_array_;
};

}  // namespace

bool Step::binds() const {
  return parent != nullptr || context != nullptr || position != nullptr || carries ||
         std::ranges::any_of(stages, [](const Stage& stage) { return stage.position != nullptr; });
}

ExpressionPointer make_path(PathPlan plan, document::Arena& constants) {
  const auto first_binding = std::ranges::find_if(plan.steps, &Step::binds);
  std::vector<Step> plain{std::move_iterator{plan.steps.begin()}, std::move_iterator{first_binding}};
  plan.steps.erase(plan.steps.begin(), first_binding);
  if (!plan.steps.empty()) return std::make_unique<BindingPath>(std::move(plain), std::move(plan));

  std::vector<Hop> hops;
  for (const Step& step : plain) {
    const auto hop = as_hop(step);
    if (!hop) break;
    hops.push_back(*hop);
  }
  const bool only_hops = hops.size() == plain.size() && !plan.keeps_array;
  auto path = std::make_unique<const Path>(std::move(plain), plan);
  if (plan.grouping) {
    return std::make_unique<GroupedPath>(std::move(path), make_object(std::move(*plan.grouping), constants));
  }
  if (hops.empty()) return path;
  return std::make_unique<Route>(std::move(hops), only_hops, std::move(path));
}

ExpressionPointer make_wildcard(bool keeps_array) {
  return std::make_unique<Wildcard<children>>(keeps_array);
}

ExpressionPointer make_descendants(bool keeps_array) {
  return std::make_unique<Wildcard<descendants>>(keeps_array);
}

}  // namespace waybill::mapper
