#include "translator/kinds.hpp"

#include <fmt/core.h>

namespace waybill::translator {
namespace {

/// More than any sound part of an identifier has.
constexpr std::size_t part_max_bytes = 40;

/// A type's name can become a path, so only letters and digits of the partner's get into it.
std::string to_name(std::string_view text) {
  std::string name{text.empty() ? "_" : text};
  std::ranges::replace_if(name, std::not_fn(edi::is_alphanumeric), '_');
  return name;
}

}  // namespace

void add_waivers(const std::vector<Waiver>& written, std::vector<edi::Waiver>& waivers) {
  for (const Waiver& waiver : written) {
    const std::optional<edi::Rule> rule = edi::rule_named(waiver.rule);
    if (rule && edi::can_be_waived(*rule)) waivers.push_back({*rule, waiver.place, waiver.reason});
  }
}

Result<Kinds::Entry*> Kinds::find(const edi::InterchangeReport& interchange, const edi::Segment& header) {
  const edi::Dialect& dialect = *interchange.dialect;
  const edi::Layout& layout = dialect.layout();
  edi::Identifier identifier;
  for (std::size_t at = 0; at < identifier.size() && layout.identifier[at].element != 0; ++at) {
    const edi::Position position = layout.identifier[at];
    identifier[at] = header.value(position.element, position.component).substr(0, part_max_bytes);
  }
  const bool same_group = interchange.groups.back().count != 0;
  if (same_group && std::ranges::equal(identifier, last_->kind->identifier)) return last_;

  const auto [releases, id] = dialect.identify(interchange, identifier);
  std::vector<std::string> names;
  names.reserve(releases.size());
  for (const std::string& release : releases)
    names.push_back(fmt::format("{}/{}/{}", layout.syntax, to_name(release), to_name(id)));
  std::vector<std::string> key{identifier.begin(), identifier.end()};
  key.insert(key.end(), names.begin(), names.end());
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    edi::Kind kind{.type = TRY(choose(names)), .acknowledgement = dialect.is_acknowledgement(id)};
    std::ranges::copy(identifier, kind.identifier.begin());
    found = entries_.emplace(std::move(key), TRY(make(std::move(kind)))).first;
  }
  return last_ = &found->second;
}

const AcceptedType* Kinds::listed(std::string_view name) const {
  if (options_.profile == nullptr) return nullptr;
  const std::vector<AcceptedType>& types = options_.profile->types;
  const auto found = std::ranges::find(types, name, &AcceptedType::name);
  return found == types.end() ? nullptr : &*found;
}

/// The first that the partner's file lists, or else the first with a definition, or else the last.
Result<std::string> Kinds::choose(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (listed(name) != nullptr) return name;
  }
  for (const std::string& name : names) {
    if (&name == &names.back() || TRY(catalog_.find(name)) != nullptr) return name;
  }
  panic("a type has no name");
}

Result<Kinds::Entry> Kinds::make(edi::Kind kind) {
  Entry entry{.index = static_cast<std::uint16_t>(kinds_.size())};
  const AcceptedType* const accepted = listed(kind.type);
  if (accepted != nullptr) add_waivers(accepted->waivers, entry.waivers);
  if (options_.profile != nullptr) add_waivers(options_.profile->waivers, entry.waivers);
  if (!options_.envelope_only) {
    entry.definition = accepted != nullptr && accepted->definition ? accepted->definition.get()
                                                                   : TRY(catalog_.find(kind.type));
    entry.warning_due = entry.definition == nullptr;
  }
  if (options_.profile != nullptr && !kind.acknowledgement) {
    if (accepted == nullptr) {
      entry.refusal = fmt::format("{} is not among the types that this partner may send", kind.type);
    } else if (entry.warning_due) {
      entry.refusal = fmt::format("there is no definition of {}, so it cannot be checked", kind.type);
    }
  }
  entry.kind = &kinds_.emplace_back(std::move(kind));
  return entry;
}

}  // namespace waybill::translator
