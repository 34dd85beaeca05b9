// A precedence-climbing parser for JSONata.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapper/language/lexer.hpp"
#include "mapper/language/syntax.hpp"
#include "mapper/language/utf8.hpp"

namespace waybill::mapper::syntax {
namespace {

constexpr std::size_t text_max_bytes = 1 << 20;
constexpr std::size_t shown_max_characters = 40;
constexpr int negation_power = 70;

std::string shown(const Token& token) {
  if (token.kind == TokenKind::end) return "the end of the map";
  const std::string_view text = utf8::first(token.text, shown_max_characters);
  if (token.kind == TokenKind::string) return fmt::format("the string \"{}\"", text);
  return fmt::format("`{}{}`", token.kind == TokenKind::variable ? "$" : "", text);
}

[[noreturn]] void fail_too_deep(Position position) {
  fail(Failure::too_deep, fmt::format("expressions nest more than {} deep here", height_max), position);
}

NodePointer make(Form form, Position position, std::string_view text = {}) {
  auto node = std::make_unique<Node>(Node{.form = form, .position = position});
  node->text = text;
  return node;
}

/// Every node passes through here on its way below another, which keeps the bound on height.
NodePointer below(Node& parent, NodePointer child) {
  parent.height = std::max(parent.height, child->height + 1);
  if (parent.height > height_max) fail_too_deep(parent.position);
  return child;
}

void add_operand(Node& parent, NodePointer child) {
  parent.operands.push_back(below(parent, std::move(child)));
}

template <class... Operands>
NodePointer with(NodePointer node, Operands... operands) {
  (add_operand(*node, std::move(operands)), ...);
  return node;
}

/// A path or selection whose only step is `node`.
NodePointer around(Form form, NodePointer node) {
  NodePointer outer = make(form, node->position);
  outer->keeps_array = node->keeps_array;
  outer->steps.push_back({below(*outer, std::move(node))});
  return outer;
}

NodePointer with_steps(NodePointer node) {
  return node->steps.empty() ? around(Form::selection, std::move(node)) : std::move(node);
}

NodePointer as_path(NodePointer node) {
  if (node->form == Form::selection && !node->grouping) node->form = Form::path;
  return node->form == Form::path ? std::move(node) : around(Form::path, std::move(node));
}

/// Beside a dot, a string is a name.
NodePointer as_dotted_path(NodePointer node) {
  NodePointer path = as_path(std::move(node));
  if (Node& first = *path->steps.front().node; first.form == Form::string) first.form = Form::name;
  return path;
}

/// The call that `node` starts with, if the value before a `~>` can become its first argument.
Node* chained_call(Node& node) {
  Node& first = node.form == Form::selection ? *node.steps.front().node : node;
  const auto is_placeholder = [](const NodePointer& operand) { return operand->form == Form::placeholder; };
  return first.form == Form::call && std::ranges::none_of(first.operands, is_placeholder) ? &first : nullptr;
}

class Parser {
 public:
  Parser(std::string_view text, Position start) : lexer_{text, start}, token_{lexer_.next()} {}

  NodePointer whole_map() {
    if (token_.kind == TokenKind::end) fail("S0207", "the map is empty", token_.position);
    NodePointer root = expression();
    if (token_.kind != TokenKind::end) {
      fail("S0201",
           at(";") ? "expressions that are separated by `;` need parentheses around them all"
                   : fmt::format("{} cannot follow the expression before it", shown(token_)),
           token_.position);
    }
    return root;
  }

 private:
  /// An operator that follows an expression. The higher its power, the tighter it binds.
  struct Infix {
    std::string_view symbol;
    int power;
    NodePointer (Parser::*parse)(NodePointer left, const Infix& infix, Position position);
  };

  [[nodiscard]] const Infix* next_infix() const {
    static constexpr std::array infixes = std::to_array<Infix>({
        {"[", 80, &Parser::predicate},
        {"(", 80, &Parser::call},
        {"@", 80, &Parser::context_binding},
        {"#", 80, &Parser::position_binding},
        {".", 75, &Parser::dot},
        {"{", 70, &Parser::grouping},
        {"*", 60, &Parser::binary},
        {"/", 60, &Parser::binary},
        {"%", 60, &Parser::binary},
        {"+", 50, &Parser::binary},
        {"-", 50, &Parser::binary},
        {"&", 50, &Parser::binary},
        {"=", 40, &Parser::binary},
        {"!=", 40, &Parser::binary},
        {"<", 40, &Parser::binary},
        {"<=", 40, &Parser::binary},
        {">", 40, &Parser::binary},
        {">=", 40, &Parser::binary},
        {"in", 40, &Parser::binary},
        {"^", 40, &Parser::sort},
        {"~>", 40, &Parser::chain},
        {"?:", 40, &Parser::fallback},
        {"??", 40, &Parser::fallback},
        {"and", 30, &Parser::binary},
        {"or", 25, &Parser::binary},
        {"?", 20, &Parser::condition},
        {":=", 10, &Parser::binding},
    });
    if (token_.kind != TokenKind::symbol && token_.kind != TokenKind::name) return nullptr;
    const auto* found = std::ranges::find(infixes, token_.text, &Infix::symbol);
    return found == infixes.end() ? nullptr : found;
  }

  [[nodiscard]] bool at(std::string_view symbol) const {
    return token_.kind == TokenKind::symbol && token_.text == symbol;
  }

  void advance() {
    token_ = lexer_.next();
    if (at("!") || at("~"))
      fail("S0204", fmt::format("{} is not an operator", shown(token_)), token_.position);
  }

  bool accept(std::string_view symbol) {
    if (!at(symbol)) return false;
    advance();
    return true;
  }

  void expect(std::string_view symbol) {
    if (accept(symbol)) return;
    fail(token_.kind == TokenKind::end ? "S0203" : "S0202",
         fmt::format("expected `{}`, but found {}", symbol, shown(token_)), token_.position);
  }

  /// Items with commas between them, and then `closer`.
  template <class Item>
  void list_until(std::string_view closer, Item item) {
    if (!at(closer)) {
      do {
        item();
      } while (accept(","));
    }
    expect(closer);
  }

  NodePointer expression(int power = 0) {
    if (++depth_ > height_max) fail_too_deep(token_.position);
    NodePointer left = token_.kind == TokenKind::symbol ? prefixed() : atom();
    for (const Infix* infix = next_infix(); infix != nullptr && infix->power > power; infix = next_infix()) {
      const Position position = token_.position;
      advance();
      left = (this->*infix->parse)(std::move(left), *infix, position);
    }
    --depth_;
    return left;
  }

  NodePointer atom() {
    if (token_.kind == TokenKind::end)
      fail("S0207", "the map ends in the middle of an expression", token_.position);
    const TokenKind kind = token_.kind;
    NodePointer node = make(Form::name, token_.position, token_.text);
    advance();
    if (kind == TokenKind::number) return number(std::move(node));
    if (kind == TokenKind::string) node->form = Form::string;
    if (kind == TokenKind::variable) node->form = Form::variable;
    if (kind == TokenKind::name) {
      if (node->text == "null") node->form = Form::null;
      if (node->text == "true" || node->text == "false") node->form = Form::boolean;
      if ((node->text == "function" || node->text == "λ") && accept("(")) return lambda(node->position);
    }
    return node->form == Form::name ? around(Form::path, std::move(node)) : std::move(node);
  }

  static NodePointer number(NodePointer node) {
    const auto value = Decimal::parse(node->text);
    if (!value || !in_range(*value)) fail("S0102", "this number is out of range", node->position);
    node->form = Form::number;
    node->number = *value;
    return node;
  }

  NodePointer prefixed() {
    const Position position = token_.position;
    if (at("/")) return regex(position);
    if (accept("(")) return block(position);
    if (accept("[")) return array(position);
    if (accept("{")) return object(position);
    if (accept("-")) return negation(position);
    if (accept("|")) return transform(position);
    if (accept("*")) return make(Form::wildcard, position);
    if (accept("**")) return make(Form::descendants, position);
    if (accept("%")) return around(Form::path, make(Form::parent, position));
    fail("S0211", fmt::format("expected an expression, but found {}", shown(token_)), position);
  }

  NodePointer regex(Position position) {
    NodePointer node = make(Form::regex, position, lexer_.rest_of_regex(position));
    advance();
    return node;
  }

  NodePointer block(Position position) {
    NodePointer node = make(Form::block, position);
    while (!at(")")) {
      add_operand(*node, expression());
      if (!accept(";")) break;
    }
    expect(")");
    return node;
  }

  NodePointer array(Position position) {
    NodePointer node = make(Form::array, position);
    list_until("]", [&] {
      NodePointer item = expression();
      if (const Position dots = token_.position; accept("..")) {
        item = with(make(Form::range, dots), std::move(item), expression());
      }
      add_operand(*node, std::move(item));
    });
    return node;
  }

  NodePointer object(Position position) {
    NodePointer node = make(Form::object, position);
    list_until("}", [&] {
      add_operand(*node, expression());
      expect(":");
      add_operand(*node, expression());
    });
    return node;
  }

  NodePointer negation(Position position) {
    NodePointer operand = expression(negation_power);
    if (operand->form != Form::number) return with(make(Form::negation, position), std::move(operand));
    operand->number = -operand->number;
    operand->position = position;
    return operand;
  }

  NodePointer transform(Position position) {
    NodePointer node = with(make(Form::transform, position), expression());
    expect("|");
    add_operand(*node, expression());
    if (accept(",")) add_operand(*node, expression());
    expect("|");
    return node;
  }

  NodePointer lambda(Position position) {
    NodePointer node = make(Form::lambda, position);
    list_until(")", [&] { node->parameters.push_back(variable_name("S0208", "a function's parameter")); });
    if (at("<")) {
      node->signature =
          at_position(token_.position, [&] { return parse_signature(lexer_.rest_of_signature()); });
      advance();
    }
    expect("{");
    add_operand(*node, expression());
    expect("}");
    return node;
  }

  std::string variable_name(std::string_view code, std::string_view what) {
    if (token_.kind != TokenKind::variable || token_.text.empty()) {
      fail(code, fmt::format("{} must be a variable such as $x, not {}", what, shown(token_)),
           token_.position);
    }
    std::string name = token_.text;
    advance();
    return name;
  }

  NodePointer binary(NodePointer left, const Infix& infix, Position position) {
    return with(make(Form::binary, position, infix.symbol), std::move(left), expression(infix.power));
  }

  NodePointer fallback(NodePointer left, const Infix& infix, Position position) {
    return with(make(Form::binary, position, infix.symbol), std::move(left), expression());
  }

  NodePointer condition(NodePointer test, const Infix& /*infix*/, Position position) {
    NodePointer node = with(make(Form::condition, position), std::move(test), expression());
    if (accept(":")) add_operand(*node, expression());
    return node;
  }

  NodePointer binding(NodePointer left, const Infix& infix, Position /*position*/) {
    if (left->form != Form::variable || left->text.empty()) {
      fail("S0212", "only a variable such as $x can stand before `:=`", left->position);
    }
    left->form = Form::binding;
    return with(std::move(left), expression(infix.power - 1));
  }

  NodePointer call(NodePointer function, const Infix& /*infix*/, Position /*position*/) {
    NodePointer node = make(Form::call, function->position);
    add_operand(*node, std::move(function));
    list_until(")", [&] {
      const Position position = token_.position;
      add_operand(*node, accept("?") ? make(Form::placeholder, position) : expression());
    });
    return node;
  }

  NodePointer chain(NodePointer left, const Infix& infix, Position position) {
    NodePointer right = expression(infix.power);
    Node* const target = chained_call(*right);
    if (target == nullptr) return with(make(Form::chain, position), std::move(left), std::move(right));
    target->operands.insert(target->operands.begin() + 1, below(*target, std::move(left)));
    if (target != right.get())
      right->steps.front().node = below(*right, std::move(right->steps.front().node));
    return right;
  }

  NodePointer dot(NodePointer left, const Infix& infix, Position /*position*/) {
    NodePointer path = as_dotted_path(std::move(left));
    const NodePointer rest = as_dotted_path(expression(infix.power));
    path->height = std::max(path->height, rest->height);
    path->keeps_array |= rest->keeps_array;
    std::ranges::move(rest->steps, std::back_inserter(path->steps));
    return path;
  }

  NodePointer predicate(NodePointer left, const Infix& /*infix*/, Position position) {
    if (accept("]")) {
      if (left->form != Form::call) left = with_steps(std::move(left));
      left->keeps_array = true;
      return left;
    }
    if (left->form == Form::selection && left->grouping) {
      fail("S0209", "a predicate cannot follow a grouping; put the grouping in parentheses", position);
    }
    NodePointer node = with_steps(std::move(left));
    node->steps.back().stages.push_back({.predicate = below(*node, expression())});
    expect("]");
    return node;
  }

  NodePointer grouping(NodePointer left, const Infix& /*infix*/, Position position) {
    NodePointer node = with_steps(std::move(left));
    if (node->grouping) fail("S0210", "a grouping cannot follow another", position);
    node->grouping = below(*node, object(position));
    return node;
  }

  NodePointer sort(NodePointer left, const Infix& /*infix*/, Position position) {
    NodePointer terms = make(Form::sort, position);
    expect("(");
    do {
      const bool descending = !accept("<") && accept(">");
      add_operand(*terms, with(make(Form::sort_term, token_.position, descending ? ">" : "<"), expression()));
    } while (accept(","));
    expect(")");
    NodePointer path = as_path(std::move(left));
    path->steps.push_back({below(*path, std::move(terms))});
    return path;
  }

  NodePointer context_binding(NodePointer left, const Infix& /*infix*/, Position position) {
    std::string name = variable_name("S0214", "what follows `@`");
    NodePointer node = with_steps(std::move(left));
    Step& step = node->steps.back();
    if (!step.stages.empty()) fail("S0215", "`@` must come before the step's predicates", position);
    if (step.node->form == Form::sort) fail("S0216", "`@` must come before the sort", position);
    step.context_variable = std::move(name);
    return node;
  }

  NodePointer position_binding(NodePointer left, const Infix& /*infix*/, Position /*position*/) {
    std::string name = variable_name("S0214", "what follows `#`");
    NodePointer path = as_path(std::move(left));
    Step& step = path->steps.back();
    if (step.stages.empty() && step.node->form != Form::sort) {
      step.position_variable = std::move(name);
    } else {
      step.stages.push_back({.position_variable = std::move(name)});
    }
    return path;
  }

  Lexer lexer_;
  Token token_;
  std::size_t depth_ = 0;
};

}  // namespace

bool in_range(Decimal number) {
  const Decimal limit{{17976931348623157, 292}};
  return number <= limit && number >= -limit;
}

NodePointer parse(std::string_view text, Position start) {
  if (text.size() > text_max_bytes) {
    fail(Failure::too_big, fmt::format("a map may have {} bytes at most", text_max_bytes), start);
  }
  return Parser{text, start}.whole_map();
}

}  // namespace waybill::mapper::syntax
