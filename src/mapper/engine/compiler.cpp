// Turns a syntax tree into expressions.
#include <fmt/core.h>

#include "mapper/engine/calls.hpp"
#include "mapper/engine/path.hpp"
#include "mapper/engine/program.hpp"
#include "mapper/engine/variables.hpp"
#include "mapper/language/ancestry.hpp"

namespace waybill::mapper {
namespace {

using syntax::Form;
using syntax::Node;
using syntax::NodePointer;

constexpr std::size_t nodes_per_step = 2;

/// The name in `name(...)`, where `$name(...)` was probably meant.
const Node* bare_name(const Node& function) {
  const bool is_name = function.steps.size() == 1 && function.steps.front().node->form == Form::name;
  return is_name ? function.steps.front().node.get() : nullptr;
}

/// The running counts of a Compiler at some point.
struct Tally {
  std::size_t context_reads, effects, variable_reads;
};

/// Whether a path can do much more than go to one place.
bool may_scan(const Node& path) {
  return path.grouping || path.steps.size() > 2 ||
         std::ranges::any_of(path.steps, [](const syntax::Step& step) {
           return !step.stages.empty() || step.node->form == Form::sort;
         });
}

class Compiler {
 public:
  Compiler(Program& program, std::span<const Library> libraries, const Frame* outer)
      : program_{program},
        libraries_{libraries},
        ancestry_{syntax::trace_ancestry(*program.tree)},
        variables_{program.scopes, outer} {
    for (const auto& [parent, step] : ancestry_.steps) {
      if (!parent_scopes_.contains(step)) parent_scopes_[step] = &program.scopes.emplace_back(Scope{{"%"}});
    }
  }

  Repeated whole_map() {
    ExpressionPointer root = block({&program_.tree, 1}, false);
    return {std::move(root), 1 + nodes_ / nodes_per_step};
  }

 private:
  /// `is_tail` says that the node's value is that of the function around it.
  ExpressionPointer compile(const Node& node, bool is_tail = false) {
    ++nodes_;
    switch (node.form) {
      case Form::null:
        return make_constant(Value::null());
      case Form::boolean:
        return make_constant(Value::boolean(node.text == "true"));
      case Form::number:
        return make_constant(Value::number(node.number, program_.constants));
      case Form::string:
        return make_constant(Value::string(node.text));
      case Form::regex:
        return regex(node);
      case Form::variable:
        return variable(node);
      case Form::wildcard:
      case Form::descendants:
        return wildcard(node, false);
      case Form::parent:
        return parent(node);
      case Form::path:
      case Form::selection:
        return path(node);
      case Form::block:
        return block(node.operands, is_tail);
      case Form::array:
        return array(node, 0);
      case Form::object:
        return object(node);
      case Form::negation:
        return make_negation(compile(*node.operands[0]), node.position);
      case Form::range:
      case Form::binary:
      case Form::chain:
        return node.text == "&" ? concatenation(node) : binary(node);
      case Form::condition:
        return condition(node, is_tail);
      case Form::binding:
        ++effects_;
        return make_binding(variables_.slot_to_bind(node.text), compile(*node.operands[0]));
      case Form::lambda:
        return lambda(node);
      case Form::call:
        return call(node, is_tail, node.keeps_array);
      case Form::transform:
        return transform(node);
      case Form::placeholder:
        return nullptr;
      case Form::name:
      case Form::sort:
      case Form::sort_term:
        break;
    }
    panic("the parser put part of a path outside one");
  }

  template <class Compile>
  Repeated counted(Compile make) {
    const std::size_t before = nodes_;
    ++loops_;
    ExpressionPointer expression = make();
    --loops_;
    return {std::move(expression), 1 + (nodes_ - before) / nodes_per_step};
  }

  [[nodiscard]] Tally tally() const { return {context_reads_, effects_, variable_reads_.size()}; }

  /// Whether what was compiled since `start` gives one value in every context, and has no effect.
  [[nodiscard]] bool ignores_context(const Tally& start) const {
    return context_reads_ == start.context_reads && effects_ == start.effects;
  }

  /// For a costly expression, which was compiled since `start`.
  ExpressionPointer remembered(ExpressionPointer expression, const Tally& start) {
    const std::size_t end = variable_reads_.size();
    if (loops_ == 0 || !ignores_context(start) || end - start.variable_reads > memo_variables_max)
      return expression;
    Expressions variables;
    for (std::size_t at = start.variable_reads; at < end; ++at)
      variables.push_back(compile(*variable_reads_[at]));
    variable_reads_.resize(end);
    return make_memo(std::move(expression), std::move(variables));
  }

  Repeated repeated(const Node& node) {
    return counted([&] { return compile(node); });
  }

  ExpressionPointer regex(const Node& node) {
    return make_constant(
        at_position(node.position, [&] { return program_.regexes.emplace_back(node.text).value(); }));
  }

  const Builtin* builtin(std::string_view name) {
    for (const Library library : libraries_) {
      const auto found = std::ranges::find(library, name, &BuiltinDefinition::name);
      if (found != library.end()) return &program_.builtins.try_emplace(found->name, *found).first->second;
    }
    return nullptr;
  }

  /// What a variable is where the map has not bound it; null if nothing.
  ExpressionPointer predefined(std::string_view name) {
    if (name == "$") return make_given(&Machine::input);
    if (name == "envelope") return make_given(&Machine::envelope);
    if (name == "partner") return make_given(&Machine::partner);
    const Builtin* const function = builtin(name);
    if (function == nullptr) return nullptr;
    if (function->is(BuiltinDefinition::impure)) ++effects_;
    return make_constant(function->value());
  }

  bool is_known(std::string_view name) {
    return name.empty() || !variables_.slots_to_read(name).empty() || predefined(name) != nullptr;
  }

  /// For a node that is of no use unless it has a value.
  void note_if_unknown(const Node& node) {
    if (node.form == Form::variable && !is_known(node.text)) program_.unknown_names.push_back(&node);
  }

  ExpressionPointer variable(const Node& node) {
    if (node.text.empty()) {
      ++context_reads_;
      return make_context();
    }
    variable_reads_.push_back(&node);
    ExpressionPointer otherwise = predefined(node.text);
    return make_variable(variables_.slots_to_read(node.text),
                         otherwise ? std::move(otherwise) : make_constant({}));
  }

  ExpressionPointer wildcard(const Node& node, bool keeps_array) {
    ++context_reads_;
    return node.form == Form::wildcard ? make_wildcard(keeps_array) : make_descendants(keeps_array);
  }

  ExpressionPointer parent(const Node& node) {
    variable_reads_.push_back(&node);
    const auto step = ancestry_.steps.find(&node);
    if (step == ancestry_.steps.end()) return make_constant({});
    return make_variable({{parent_scopes_.at(step->second), 0}}, make_constant({}));
  }

  ExpressionPointer block(std::span<const NodePointer> nodes, bool is_tail) {
    if (nodes.empty()) return make_constant({});
    const std::size_t depth = variables_.depth();
    const Scope& scope = variables_.open({}, nodes);
    Expressions expressions;
    for (const NodePointer& node : nodes)
      expressions.push_back(compile(*node, is_tail && node == nodes.back()));
    variables_.close_to(depth);
    return make_block(scope.names.empty() ? nullptr : &scope, std::move(expressions));
  }

  ExpressionPointer array(const Node& node, std::uint8_t marks) {
    std::vector<ArrayPart> parts;
    for (const NodePointer& item : node.operands) {
      const Node& head = item->form == Form::selection ? *item->steps.front().node : *item;
      parts.push_back({compile(*item), head.form == Form::array});
    }
    return make_array(std::move(parts), marks, program_.constants);
  }

  std::vector<Pair> pairs(const Node& object) {
    std::vector<Pair> made;
    for (std::size_t at = 0; at < object.operands.size(); at += 2) {
      const Node& key = *object.operands[at];
      made.push_back({repeated(key), repeated(*object.operands[at + 1]), key.position});
    }
    return made;
  }

  ExpressionPointer object(const Node& node) {
    const std::size_t before = nodes_;
    ExpressionPointer made = make_object(pairs(node), program_.constants);
    if (made->constant()) {
      nodes_ = before;
    } else {
      ++context_reads_;
    }
    return made;
  }

  ExpressionPointer binary(const Node& node) {
    ExpressionPointer left = compile(*node.operands[0]);
    ExpressionPointer right = compile(*node.operands[1]);
    if (node.form == Form::range) return make_range(std::move(left), std::move(right), node.position);
    if (node.form == Form::binary)
      return make_binary(node.text, std::move(left), std::move(right), node.position);
    ++effects_;
    note_if_unknown(*node.operands[1]);
    return make_chain(std::move(left), std::move(right), node.position);
  }

  void add_text_parts(const Node& node, Expressions& parts) {
    if (node.form != Form::binary || node.text != "&") return parts.push_back(compile(node));
    for (const NodePointer& operand : node.operands) add_text_parts(*operand, parts);
  }

  ExpressionPointer concatenation(const Node& node) {
    Expressions parts;
    add_text_parts(node, parts);
    return make_concatenation(std::move(parts));
  }

  ExpressionPointer condition(const Node& node, bool is_tail) {
    ExpressionPointer test = compile(*node.operands[0]);
    ExpressionPointer then = compile(*node.operands[1], is_tail);
    ExpressionPointer otherwise =
        node.operands.size() > 2 ? compile(*node.operands[2], is_tail) : make_constant({});
    return make_condition(std::move(test), std::move(then), std::move(otherwise));
  }

  ExpressionPointer lambda(const Node& node) {
    const std::size_t depth = variables_.depth();
    const std::size_t nodes = nodes_;
    ++effects_;
    variables_.capture();
    LambdaPlan plan{&variables_.open(node.parameters, node.operands), node.parameters.size()};
    if (node.signature) plan.check.emplace(*node.signature, "the function");
    plan.body = counted([&] { return compile(*node.operands[0], true); });
    variables_.close_to(depth);
    nodes_ = nodes;
    return make_lambda(std::move(plan));
  }

  ExpressionPointer transform(const Node& node) {
    ++effects_;
    variables_.capture();
    Repeated pattern = repeated(*node.operands[0]);
    Repeated update = repeated(*node.operands[1]);
    Repeated deletion = node.operands.size() > 2 ? repeated(*node.operands[2]) : Repeated{};
    return make_transform(std::move(pattern), std::move(update), std::move(deletion), node.position);
  }

  Failure not_a_function(const Node& function, bool is_partial) {
    if (const Node* name = bare_name(function); name != nullptr && is_known(name->text)) {
      return {is_partial ? "T1007" : "T1005",
              fmt::format("`{0}` is not a function; did you mean \"${0}\"?", name->text)};
    }
    const bool is_variable = function.form == Form::variable;
    return {is_partial ? "T1008" : "T1006",
            is_variable ? fmt::format("${} is not a function", function.text) : "this is not a function"};
  }

  ExpressionPointer call(const Node& node, bool is_tail, bool keeps_array) {
    const Tally start = tally();
    const Node& function = *node.operands.front();
    const auto arguments = std::span{node.operands}.subspan(1);
    const bool is_partial = std::ranges::any_of(
        arguments, [](const NodePointer& argument) { return argument->form == Form::placeholder; });
    note_if_unknown(function);
    if (const Node* name = bare_name(function)) program_.unknown_names.push_back(name);
    CallPlan plan{
        {}, keeps_array, is_tail && !keeps_array, node.position, not_a_function(function, is_partial)};
    for (const NodePointer& argument : arguments) plan.arguments.push_back(compile(*argument));

    const bool is_predefined =
        function.form == Form::variable && variables_.slots_to_read(function.text).empty();
    if (const Builtin* known = is_predefined && !is_partial ? builtin(function.text) : nullptr) {
      if (known->is(BuiltinDefinition::impure)) ++effects_;
      if (known->check().may_read_context(arguments.size())) ++context_reads_;
      for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (known->check().needs_function(at)) note_if_unknown(*arguments[at]);
      }
      ExpressionPointer made = make_builtin_call(*known, std::move(plan));
      return known->is(BuiltinDefinition::scans) ? remembered(std::move(made), start) : std::move(made);
    }
    ++effects_;
    return (is_partial ? make_partial_application : make_call)(compile(function), std::move(plan));
  }

  const Scope* bind_in_path(const std::string& name) {
    return name.empty() ? nullptr : &variables_.open({&name, 1});
  }

  /// Compiles each side of `a = b` once more, which a small predicate can afford.
  std::unique_ptr<const Join> join(const Node& predicate) {
    constexpr std::size_t height_max = 5;
    if (predicate.form != Form::binary || predicate.text != "=" || predicate.height > height_max)
      return nullptr;
    const std::size_t unknown_names = program_.unknown_names.size();
    Join sides;
    for (const NodePointer& side : predicate.operands) {
      const Tally start = tally();
      Repeated compiled = repeated(*side);
      if (ignores_context(start)) {
        sides.wanted = std::move(compiled);
      } else if (effects_ == start.effects && variable_reads_.size() == start.variable_reads) {
        sides.key = std::move(compiled);
      }
      variable_reads_.resize(start.variable_reads);
    }
    program_.unknown_names.resize(unknown_names);
    return sides.key.expression && sides.wanted.expression ? std::make_unique<Join>(std::move(sides))
                                                           : nullptr;
  }

  Stage stage(const syntax::Stage& written) {
    if (!written.predicate) return {.position = bind_in_path(written.position_variable)};
    const Tally start = tally();
    Stage made{.predicate = repeated(*written.predicate), .same_for_all = ignores_context(start)};
    if (loops_ > 0) made.join = join(*written.predicate);
    return made;
  }

  /// The expression of a step that is neither a name nor a sort.
  ExpressionPointer step_expression(const Node& path, const syntax::Step& step) {
    const Node& node = *step.node;
    const bool is_first = &step == &path.steps.front();
    if (is_first && (path.steps.size() > 1 || !step.stages.empty())) note_if_unknown(node);
    if (path.form == Form::path) {
      const bool is_literal =
          node.form == Form::number || node.form == Form::boolean || node.form == Form::null;
      if (is_literal && path.steps.size() > 1) {
        fail("S0213",
             "a number, true, false or null cannot be a step; a name like that is written in `backticks`",
             node.position);
      }
      if (node.form == Form::array && !is_first) return array(node, mark::constructed);
    }
    // Predicates see all of a sequence that has one item, even when that item is an array.
    const bool keeps_array = path.keeps_array || !step.stages.empty();
    if (is_first && node.form == Form::call) return call(node, false, keeps_array);
    if (is_first && (node.form == Form::wildcard || node.form == Form::descendants))
      return wildcard(node, keeps_array);
    return compile(node);
  }

  Step step_without_stages(const Node& path, const syntax::Step& written) {
    const Node& node = *written.node;
    Step step{.carries = ancestry_.carriers.contains(&written)};
    ++nodes_;
    if (node.form == Form::name) {
      step.name = Key{node.text};
    } else if (node.form == Form::sort) {
      for (const NodePointer& term : node.operands) {
        step.sort_terms.push_back({repeated(*term->operands[0]), term->text == ">", term->position});
      }
    } else {
      step.expression = counted([&] { return step_expression(path, written); });
    }
    if (const auto scope = parent_scopes_.find(&written); scope != parent_scopes_.end())
      step.parent = scope->second;
    if (path.form == Form::path) step.context = bind_in_path(written.context_variable);
    step.position = bind_in_path(written.position_variable);
    return step;
  }

  static Start start_of(const Node& path) {
    if (path.form == Form::selection) return Start::selection;
    const Form first = path.steps.front().node->form;
    return first == Form::variable || first == Form::array ? Start::whole_context : Start::each_item;
  }

  ExpressionPointer path(const Node& node) {
    const Tally start = tally();
    const std::size_t depth = variables_.depth();
    PathPlan plan{.start = start_of(node), .keeps_array = node.keeps_array, .position = node.position};
    std::size_t context_reads = 0;
    for (const syntax::Step& written : node.steps) {
      Step& step = plan.steps.emplace_back(step_without_stages(node, written));
      // Past the first step, what is read is the path's own items, unless `@` has kept its context.
      if (plan.steps.size() == 1) {
        context_reads = context_reads_ + (plan.start == Start::each_item || step.context != nullptr ? 1 : 0);
      }
      for (const syntax::Stage& written_stage : written.stages) step.stages.push_back(stage(written_stage));
    }
    if (node.grouping) plan.grouping = pairs(*node.grouping);
    // `[]` keeps a sequence an array, and a selection without predicates makes none.
    if (plan.start == Start::selection && plan.steps.front().stages.empty()) plan.keeps_array = false;
    context_reads_ = context_reads;
    variables_.close_to(depth);
    ExpressionPointer made = make_path(std::move(plan), program_.constants);
    return may_scan(node) ? remembered(std::move(made), start) : std::move(made);
  }

  Program& program_;
  std::span<const Library> libraries_;
  syntax::Ancestry ancestry_;
  std::unordered_map<const syntax::Step*, const Scope*> parent_scopes_;
  Variables variables_;

  // Running counts. What compiling an expression adds to them tells how it may be evaluated.
  std::size_t nodes_ = 0;
  std::size_t loops_ = 0;  // The repeated expressions around this place.
  std::vector<const Node*> variable_reads_;
  std::size_t context_reads_ = 0;
  std::size_t effects_ = 0;  // Bindings, and calls that may not give the same result twice.
};

}  // namespace

std::unique_ptr<const Program> compile_program(NodePointer tree, std::span<const Library> libraries,
                                               const Frame* outer) {
  auto program = std::make_unique<Program>();
  program->tree = std::move(tree);
  program->root = Compiler{*program, libraries, outer}.whole_map();
  return program;
}

}  // namespace waybill::mapper
