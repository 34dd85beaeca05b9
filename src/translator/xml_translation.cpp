#include "translator/xml_translation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "standards/built_in.hpp"
#include "syntax/xml/document.hpp"
#include "syntax/xml/encoding.hpp"
#include "syntax/xml/nodes.hpp"
#include "translator/xml_identity.hpp"
#include "translator/xml_response.hpp"
#include "translator/xml_types.hpp"

namespace waybill::translator {
namespace {

using document::Key;
using document::Member;
using document::Value;

constexpr std::size_t key_max_bytes = 256;
constexpr std::size_t key_count_max = 100;

/// Compiles a built-in schema when it is first needed.
Result<const xml::Schema*> built_in_schema(std::string_view path) {
  static std::mutex mutex;
  static std::map<std::string_view, std::shared_ptr<const xml::Schema>> loaded;
  const std::lock_guard lock{mutex};
  auto& schema = loaded[path];
  if (!schema) schema = TRY(xml::Schema::load(standards::built_in_files(), path));
  return schema.get();
}

class XmlTranslation final : public Translation {
 public:
  XmlTranslation(ByteSource& source, Options options) : source_{source}, options_{std::move(options)} {}

  Result<const Transaction*> next() override {
    if (transaction_.ordinal != 0) return nullptr;
    transaction_.ordinal = 1;
    source_.rewind();
    const bool partner_charset = options_.charset.empty() && options_.profile != nullptr;
    TRY(document_.read(source_, partner_charset ? options_.profile->charset : options_.charset));
    describe();
    if (!document_.faults().any_error()) TRY(check());
    conclude();
    if (transaction_.sound && options_.trees) build_trees();
    return &transaction_;
  }

  [[nodiscard]] const Verdict& verdict() const override { return verdict_; }

  Result<std::vector<Acknowledgement>> acknowledge(const NextControlNumber&, Time now) const override {
    const Profile* const profile = options_.profile;
    if (profile == nullptr || !profile->xml_responses || document_.root().empty())
      return std::vector<Acknowledgement>{};
    return respond({document_.root(), kind_, transaction_, *profile}, now);
  }

 private:
  /// Finds what it can even in a broken document, by which people can then look it up.
  void describe() {
    transaction_.size_bytes = document_.size_bytes();
    transaction_.type = "xml";
    if (document_.root().empty()) return;
    kind_ = classify(document_.root());
    transaction_.type = kind_.name;
    const auto modes = xml::values_at(document_.root(), kind_.family->mode);
    transaction_.test = std::ranges::count(modes, "test") > 0;
    add_keys(kind_.type->subject, kind_.type->number.empty() ? kind_.family->number : kind_.type->number, 1);
    if (!transaction_.keys.empty()) transaction_.key = transaction_.keys.front().value;
    add_keys("order", kind_.family->order_reference, key_count_max);
  }

  void add_keys(std::string_view kind, std::string_view path, std::size_t count_max) {
    auto& keys = transaction_.keys;
    for (const std::string& text : xml::values_at(document_.root(), path)) {
      if (keys.size() >= count_max) return;
      const std::string_view value = xml::cut_short(text, key_max_bytes);
      const auto is_same = [&](const BusinessKey& key) { return key.kind == kind && key.value == value; };
      if (xml::is_utf8(value) && std::ranges::none_of(keys, is_same))
        keys.push_back({kind, arena_.copy(value)});
    }
  }

  Result<void> check() {
    xml::Faults& faults = document_.faults();
    if (const Profile* const profile = options_.profile) {
      const auto accepted = std::ranges::find(profile->types, kind_.name, &AcceptedType::name);
      if (accepted == profile->types.end()) {
        faults.add("unsupported-type", document_.root(),
                   fmt::format("{} is not among the types that this partner may send", kind_.name));
        return {};
      }
      check_identities(document_.root(), kind_, *profile, faults);
      schema_ = accepted->schema.get();
    }
    if (options_.envelope_only) {
      schema_ = nullptr;
    } else if (schema_ == nullptr && !kind_.type->schema.empty()) {
      schema_ = TRY(built_in_schema(kind_.type->schema));
    } else if (schema_ == nullptr) {
      warn_of_no_schema();
    }
    if (!options_.accepted_before) document_.check(schema_);
    return {};
  }

  void warn_of_no_schema() {
    document_.faults()
        .add("no-definition", document_.root(),
             fmt::format("there is no schema for {}, so it was only checked to be well-formed", kind_.name))
        .severity = document::Severity::warning;
  }

  void conclude() {
    transaction_.sound = !document_.faults().any_error();
    transaction_.diagnostics = document_.faults().take();
    for (document::Diagnostic& diagnostic : transaction_.diagnostics) {
      diagnostic.transaction = 1;
      diagnostic.key = transaction_.key;
      if (kind_.type != nullptr) diagnostic.subject = kind_.type->subject;
      if (verdict_.diagnostics.size() < options_.diagnostics_max) verdict_.diagnostics.push_back(diagnostic);
    }
    verdict_.diagnostics_omitted = transaction_.diagnostics.size() - verdict_.diagnostics.size();
    verdict_.faulty = !transaction_.sound;
    (transaction_.sound ? verdict_.accepted : verdict_.rejected) = 1;
    if (!transaction_.sound) verdict_.rejections = {{1, 1}};
  }

  void build_trees() {
    const pugi::xml_node root = document_.root();
    for (const pugi::xml_node secret : xml::select(root, kind_.family->secrets)) secret.text() = "";
    transaction_.tree = document_.tree(schema_, arena_);
    const Member envelope[] = {
        {Key{"syntax"}, Value::string("xml")},
        {Key{"type"}, Value::string(transaction_.type)},
        {Key{"root"}, Value::string(xml::local_name(root.name()))},
        {Key{"namespace"}, Value::string(xml::namespace_of(root, root.name()))},
        {Key{"test"}, Value::boolean(transaction_.test)},
    };
    transaction_.envelope = Value::object(arena_.copy(std::span<const Member>{envelope}));
  }

  ByteSource& source_;
  Options options_;
  xml::Document document_;
  document::Arena arena_;
  XmlClassification kind_{};
  const xml::Schema* schema_ = nullptr;
  Transaction transaction_;
  Verdict verdict_;
};

}  // namespace

Result<std::unique_ptr<Translation>> translate_xml(ByteSource& source, Options options) {
  return std::make_unique<XmlTranslation>(source, std::move(options));
}

bool is_xml_type(std::string_view name) { return find_xml_type(name) != nullptr; }

bool has_built_in_xml_schema(std::string_view name) {
  const XmlType* const type = find_xml_type(name);
  return type != nullptr && !type->schema.empty();
}

}  // namespace waybill::translator
