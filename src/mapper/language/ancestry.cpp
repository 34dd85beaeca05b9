#include "mapper/language/ancestry.hpp"

#include <deque>

namespace waybill::mapper::syntax {
namespace {

/// How a context value was reached: by `step`, from a value that was reached by `before`.
/// A null Lineage pointer means that the text does not tell.
struct Lineage {
  const Step* step;
  const Lineage* before;
};

class Tracer {
 public:
  Ancestry take() { return std::move(ancestry_); }

  /// Gives the lineage of the value of `node`.
  const Lineage* trace(const Node& node, const Lineage* context) {
    if (!node.steps.empty()) return trace_path(node, context);
    if (node.form == Form::transform) context = nullptr;
    const Lineage* last = context;
    for (const NodePointer& operand : node.operands) {
      // Calling `%` fails when it is run, as calling any other value that is not a function does.
      if (node.form == Form::call && operand == node.operands.front() && is_parent(*operand)) continue;
      last = trace(*operand, context);
    }
    if (node.form == Form::variable && node.text.empty()) return context;
    return node.form == Form::block ? last : nullptr;
  }

 private:
  static bool is_parent(const Node& node) {
    return node.steps.size() == 1 && node.steps.front().node->form == Form::parent;
  }

  const Lineage* trace_path(const Node& path, const Lineage* context) {
    bool in_join = false;
    for (const Step& step : path.steps) {
      const bool joins = !step.context_variable.empty();
      const Lineage* const reached = trace_step(step, context);
      // `@` leaves the context as it was, so steps in a row that have it are one generation.
      if (!(in_join && joins)) context = reached;
      in_join = joins || (in_join && step.node->form == Form::sort);
      for (const Stage& stage : step.stages) {
        if (stage.predicate) trace(*stage.predicate, context);
      }
    }
    if (!path.grouping) return context;
    trace(*path.grouping, context);
    return nullptr;
  }

  const Lineage* trace_step(const Step& step, const Lineage* context) {
    const Node& node = *step.node;
    if (node.form == Form::name || node.form == Form::wildcard) {
      return &lineages_.emplace_back(Lineage{&step, context});
    }
    if (node.form == Form::parent) return resolve(node, context);
    const Lineage* const reached = trace(node, context);
    if (node.form == Form::block) note_inner_steps(step);
    // `()` gives nothing, so there is no parent to find, and no mistake either.
    if (node.form == Form::block && node.operands.empty())
      return &lineages_.emplace_back(Lineage{&step, context});
    return node.form == Form::sort ? context : reached;
  }

  void note_inner_steps(const Step& outer) {
    const Node* inner = outer.node.get();
    while (inner->form == Form::block && !inner->operands.empty()) inner = inner->operands.back().get();
    for (const Step& step : inner->steps) outer_steps_[&step] = &outer;
  }

  const Lineage* resolve(const Node& parent, const Lineage* context) {
    if (context == nullptr)
      fail("S0217", "there is no step before this `%` to give it a parent", parent.position);
    ancestry_.steps[&parent] = context->step;
    for (auto outer = outer_steps_.find(context->step); outer != outer_steps_.end();
         outer = outer_steps_.find(outer->second)) {
      ancestry_.carriers.insert(outer->second);
    }
    return context->before;
  }

  Ancestry ancestry_;
  std::deque<Lineage> lineages_;
  std::unordered_map<const Step*, const Step*> outer_steps_;  // Only where the parentheses have closed.
};

}  // namespace

Ancestry trace_ancestry(const Node& root) {
  Tracer tracer;
  tracer.trace(root, nullptr);
  return tracer.take();
}

}  // namespace waybill::mapper::syntax
