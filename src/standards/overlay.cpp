// Lays a usage, or a partner's guide, over a definition's structure.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "standards/slot.hpp"

namespace waybill::standards {
namespace {

/// `first_tag` is that of the loop which the slots are members of.
void assign_keys(std::vector<Slot>& slots, std::string_view first_tag) {
  std::map<std::pair<std::string_view, bool>, std::size_t> counts{{{first_tag, false}, 1}};
  for (Slot& slot : slots) {
    const std::string_view tag = slot.variants.front().tag;
    slot.key = key_of(tag, slot.loop, ++counts[{tag, slot.loop}]);
    for (Variant& variant : slot.variants) assign_keys(variant.members, tag);
  }
}

/// False if no place has that segment.
bool add_usage(std::vector<Slot>& slots, const Variant& general, bool on_top) {
  bool found = false;
  for (Slot& slot : slots) {
    for (Variant& variant : slot.variants) {
      found = add_usage(variant.members, general, on_top) || found;
      if (variant.tag != general.tag) continue;
      found = true;
      std::vector<Word>& usage = variant.usage;
      usage.insert(on_top ? usage.end() : usage.begin(), general.usage.begin(), general.usage.end());
    }
  }
  return found;
}

/// A definition's usage goes under its places' own words, and a guide's on top of them.
Result<> add_usage(std::vector<Slot>& slots, const std::optional<Declaration>& usage, bool on_top) {
  for (const Slot& general : TRY(parse_slots(usage, {}))) {
    const Variant& variant = general.variants.front();
    if (general.loop || variant.word.text != variant.tag) {
      return variant.word.error("has marks, but a usage takes only a tag and its elements");
    }
    if (!add_usage(slots, variant, on_top)) return variant.word.error("is not a segment of this type");
  }
  return {};
}

/// Lays one loop of a guide over the members of that loop in the definition.
class Overlay {
 public:
  explicit Overlay(std::vector<Slot>& slots) : slots_{slots} {}

  Result<> lay(const std::vector<Slot>& guide) {
    // What holds for all namesakes comes first, so that their copies have it; what forbids the rest, last.
    const auto stage_of = [](const Variant& given) { return given.is_qualified() ? 1 : given.used ? 0 : 2; };
    for (const int stage : {0, 1, 2}) {
      for (const Slot& written : guide) {
        for (const Variant& given : written.variants) {
          if (stage_of(given) == stage) TRY(lay(given, written.loop));
        }
      }
    }
    return {};
  }

 private:
  using Codes = std::set<std::string_view>;

  static Codes codes_of(const Variant& variant) {
    const std::vector<std::string_view> codes = split_at_commas(variant.word.codes);
    return {codes.begin(), codes.end()};
  }

  Result<> lay(const Variant& given, bool loop) {
    if (given.word.text == "-others") {
      for (Slot& slot : slots_) forbid_unlisted(slot);
      return {};
    }
    Slot& slot = *TRY(find(given, loop));
    if (given.is_qualified()) {
      Variant& variant = *TRY(single_out(slot, given));
      if (!given.used && variant.required) return required_by_standard(given);
      TRY(restrict(variant.required, variant.limit, slot, given));
      return narrow(slot, variant, given);
    }
    if (!given.used) return forbid_unlisted(slot) ? Result<>{} : required_by_standard(given);
    Variant& first = slot.variants.front();
    TRY(slot.is_plain() ? restrict(first.required, first.limit, slot, given)
                        : restrict(slot.required, slot.limit, slot, given));
    for (Variant& variant : slot.variants) {
      if (variant.used) TRY(narrow(slot, variant, given));
    }
    return {};
  }

  static Error required_by_standard(const Variant& given) {
    return given.word.error("is required by the definition; a waiver lets a partner leave it out");
  }

  Result<Slot*> find(const Variant& given, bool loop) {
    std::string_view rest = given.word.name.substr(given.tag.size());
    const std::size_t ordinal = take(rest, "_") ? take_number(rest).value_or(0) : 1;
    const auto with_key = [&](bool as_loop) {
      return std::ranges::find(slots_, key_of(given.tag, as_loop, ordinal), &Slot::key);
    };
    if (const auto found = with_key(loop); found != slots_.end()) return &*found;
    if (with_key(!loop) != slots_.end()) {
      return given.word.error(loop ? "is not a loop here" : "is a loop here, so \"loop\" goes before it");
    }
    std::vector<std::string_view> tags;
    tags.reserve(slots_.size());
    for (const Slot& slot : slots_) tags.push_back(slot.variants.front().tag);
    return given.word.error("has no place here in the definition" +
                            (ordinal == 1 ? suggestion(given.tag, tags) : ""));
  }

  /// The variant for just these qualifiers, copied from the one that takes any if it is new.
  Result<Variant*> single_out(Slot& slot, const Variant& given) {
    const Codes codes = codes_of(given);
    for (Variant& variant : slot.variants) {
      const Codes own = codes_of(variant);
      if (own == codes) return &variant;
      if (std::ranges::find_first_of(own, codes) != own.end()) {
        return given.word.error(fmt::format("overlaps {}:{}, whose qualifiers are {}", variant.word.line.file,
                                            variant.word.line.number, variant.word.codes));
      }
    }
    Variant& open = slot.variants.back();
    if (open.is_qualified()) return given.word.error("has a qualifier that the definition has no place for");
    if (slot.is_plain()) {
      slot.required = std::exchange(open.required, false);
      slot.limit = std::exchange(open.limit, {unbounded, unbounded});
    }
    Variant copy = open;
    copy.word = given.word;
    copy.required = false;
    return &*slot.variants.insert(slot.variants.end() - 1, std::move(copy));
  }

  static Result<> restrict(bool& required, Limit& limit, const Slot& slot, const Variant& given) {
    required = required || given.required;
    if (!given.word.repeat_max) return {};
    if (!slot.array && *given.word.repeat_max > 1)
      return given.word.error("does not repeat in the definition");
    limit = {*given.word.repeat_max, std::max(limit.room, *given.word.repeat_max)};
    return {};
  }

  Result<> narrow(const Slot& slot, Variant& variant, const Variant& given) {
    listed_.emplace(&slot, variant.word.codes);
    variant.used = given.used;
    variant.word.line = given.word.line;
    variant.usage.insert(variant.usage.end(), given.usage.begin(), given.usage.end());
    if (!given.label.empty()) variant.label = given.label;
    if (!given.new_key.empty()) variant.new_key = given.new_key;
    if (!given.under.empty()) variant.under = given.under;
    return Overlay{variant.members}.lay(given.members);
  }

  /// Spares what the definition requires, and is then false.
  bool forbid_unlisted(Slot& slot) const {
    const auto is_listed = [&](const Variant& variant) {
      return listed_.contains({&slot, variant.word.codes});
    };
    if (slot.required && std::ranges::none_of(slot.variants, is_listed)) return false;
    bool all = true;
    for (Variant& variant : slot.variants) {
      if (is_listed(variant)) continue;
      variant.used = variant.required;
      all = all && !variant.required;
    }
    return all;
  }

  std::vector<Slot>& slots_;
  std::set<std::pair<const Slot*, std::string_view>> listed_;  // With a variant's codes.
};

}  // namespace

Result<std::vector<Slot>> resolve_slots(const Declarations& declarations) {
  std::vector<Slot> slots = TRY(parse_slots(declarations.definition.structure, declarations.parts));
  assign_keys(slots, {});
  TRY(add_usage(slots, declarations.definition.usage, false));
  TRY(add_usage(slots, declarations.guide.usage, true));
  TRY(Overlay{slots}.lay(TRY(parse_slots(declarations.guide.structure, declarations.parts))));
  return slots;
}

}  // namespace waybill::standards
