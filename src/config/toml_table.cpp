#include "config/toml_table.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <map>
#include <set>

#include "base/byte_source.hpp"
#include "base/text.hpp"

namespace waybill::config {

using document::Value;

struct Table::File {
  File(std::string path, std::string content, Mistakes& all)
      : name{std::move(path)}, text{std::move(content)}, root{toml::parse(text)}, mistakes{all} {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  ~File() {
    for (const auto& [table, known] : asked) {
      for (const auto& [key, value] : *table) {
        if (known.contains(key.str())) continue;
        note(value, fmt::format("unknown key \"{}\"{}", key.str(),
                                suggestion(key.str(), {known.begin(), known.end()})));
      }
    }
  }

  void note(const toml::node& at, std::string_view what) {
    mistakes.push_back(fmt::format("{}:{}: {}", name, std::max(at.source().begin.line, 1U), what));
  }

  const toml::node* ask(const void* table, std::string_view key) {
    const auto* const typed = static_cast<const toml::table*>(table);
    asked[typed].emplace(key);
    return typed->get(key);
  }

  /// toml++ keeps only a double, which cannot hold every decimal.
  [[nodiscard]] std::optional<Decimal> decimal_at(const toml::source_region& region) const {
    std::size_t at = text.starts_with(utf8_bom) ? utf8_bom.size() : 0;
    for (toml::source_index line = 1; line < region.begin.line; ++line) at = text.find('\n', at) + 1;
    for (toml::source_index column = 1; column < region.begin.column; ++column) {
      while ((text[++at] & 0xC0) == 0x80) {
      }
    }
    std::string digits = text.substr(at, text.find_first_not_of("0123456789+-._eE", at) - at);
    std::erase(digits, '_');
    return Decimal::parse(digits);
  }

  Value tree(const toml::node& node, document::Arena& arena) {
    if (const auto* table = node.as_table()) {
      std::vector<document::Member> members;
      for (const auto& [key, value] : *table)
        members.push_back({document::Key{arena.copy(key.str())}, tree(value, arena)});
      return Value::object(arena.copy(std::span<const document::Member>{members}));
    }
    if (const auto* array = node.as_array()) {
      std::vector<Value> items;
      for (const toml::node& item : *array) items.push_back(tree(item, arena));
      return Value::array(arena.copy(std::span<const Value>{items}));
    }
    if (node.is_string()) return Value::string(arena.copy(node.as_string()->get()));
    if (node.is_integer()) return Value::integer(node.as_integer()->get());
    if (node.is_boolean()) return Value::boolean(node.as_boolean()->get());
    if (const auto decimal = node.is_floating_point() ? decimal_at(node.source()) : std::nullopt) {
      return Value::number(*decimal, arena);
    }
    note(node, "a map cannot read this kind of value; put it in quotes");
    return Value::null();
  }

  std::string name;
  std::string text;
  toml::table root;
  Mistakes& mistakes;
  std::map<const toml::table*, std::set<std::string, std::less<>>> asked;
};

namespace {

/// An array's items, or else the one value.
std::vector<const toml::node*> items_of(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node->as_array()) items.push_back(&item);
  return items;
}

}  // namespace

Table::Table(std::shared_ptr<File> file, const void* table) : file_{std::move(file)}, table_{table} {}

std::optional<Table> Table::open(const std::filesystem::path& file, Mistakes& mistakes) {
  auto content = read_file(file);
  if (!content) {
    mistakes.push_back(content.error().message);
    return std::nullopt;
  }
  if (content->find('\0') != std::string::npos) {
    mistakes.push_back(
        fmt::format("{}:1: this is not UTF-8 text; save it as UTF-8, not as UTF-16", file.native()));
    return std::nullopt;
  }
  try {
    const auto parsed = std::make_shared<File>(file, *std::move(content), mistakes);
    return Table{parsed, &parsed->root};
  } catch (const toml::parse_error& error) {
    mistakes.push_back(fmt::format("{}:{}:{}: {}", file.native(), error.source().begin.line,
                                   error.source().begin.column, error.description()));
    return std::nullopt;
  }
}

std::string Table::text(std::string_view key, std::string_view otherwise) const {
  const toml::node* const node = file_->ask(table_, key);
  if (node != nullptr && node->is_string()) return node->as_string()->get();
  if (node != nullptr) mistake(key, fmt::format("{} must be text, in quotes", key));
  return std::string{otherwise};
}

std::string Table::required_text(std::string_view key) const {
  const toml::node* const node = file_->ask(table_, key);
  if (node == nullptr || node->value_exact<std::string>() == "")
    mistake(key, fmt::format("{} is missing", key));
  return text(key);
}

std::optional<std::vector<std::string>> Table::texts(std::string_view key) const {
  const toml::node* const node = file_->ask(table_, key);
  if (node == nullptr) return std::nullopt;
  std::vector<std::string> all;
  for (const toml::node* item : items_of(node)) {
    if (item->is_string()) {
      all.push_back(item->as_string()->get());
    } else {
      file_->note(*item, fmt::format("{} must be a list of texts, each in quotes", key));
    }
  }
  return all;
}

bool Table::flag(std::string_view key, bool otherwise) const {
  const toml::node* const node = file_->ask(table_, key);
  if (node != nullptr && node->is_boolean()) return node->as_boolean()->get();
  if (node != nullptr) mistake(key, fmt::format("{} must be true or false, without quotes", key));
  return otherwise;
}

std::int64_t Table::integer(std::string_view key, std::int64_t otherwise, std::int64_t lowest,
                            std::int64_t highest) const {
  const toml::node* const node = file_->ask(table_, key);
  if (node == nullptr) return otherwise;
  const auto number = node->value_exact<std::int64_t>();
  if (number && *number >= lowest && *number <= highest) return *number;
  mistake(key, fmt::format("{} must be a whole number from {} to {}, without quotes", key, lowest, highest));
  return otherwise;
}

Table Table::table(std::string_view key) const {
  static const toml::table none;
  const toml::node* const node = file_->ask(table_, key);
  if (node != nullptr && node->is_table()) return {file_, node->as_table()};
  if (node != nullptr) mistake(key, fmt::format("{0} must be a table, such as [{0}]", key));
  return {file_, &none};
}

std::vector<Table> Table::tables(std::string_view key) const {
  std::vector<Table> all;
  for (const toml::node* item : items_of(file_->ask(table_, key))) {
    if (item->is_table()) {
      all.push_back({file_, item->as_table()});
    } else {
      file_->note(*item, fmt::format("{} must hold tables, such as {{ key = \"value\" }}", key));
    }
  }
  return all;
}

std::vector<std::string> Table::keys() const {
  std::vector<std::string> all;
  for (const auto& [key, value] : *static_cast<const toml::table*>(table_)) all.emplace_back(key.str());
  return all;
}

Value Table::tree(document::Arena& arena) const {
  return file_->tree(*static_cast<const toml::table*>(table_), arena);
}

void Table::mistake(std::string_view key, std::string_view what) const {
  const auto& table = *static_cast<const toml::table*>(table_);
  const toml::node* const node = table.get(key);
  file_->note(node != nullptr ? *node : table, what);
}

}  // namespace waybill::config
