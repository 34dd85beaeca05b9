#include "repository/documents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/big_endian.hpp"
#include "base/text.hpp"

namespace waybill::repository {
namespace {

constexpr std::string_view document_prefix = "document/";

std::string record_key(std::string_view id) {
  return std::string{id.find('.') == std::string_view::npos ? document_prefix : "transaction/"} +
         sortable(id);
}

/// The terminator cannot be part of a key, since a key is UTF-8.
std::string index_prefix(std::string_view key) { return "key/" + normal_key(key) + '\xFF'; }

Result<Document> decode_found(std::string_view id, const std::optional<std::string>& record) {
  if (!record) return Error{ErrorKind::not_found, fmt::format("there is no document {}", id)};
  return decode(id, *record);
}

Result<std::vector<Document>> decode_all(store::Store& store, const store::Range& range) {
  std::vector<Document> documents;
  for (const store::Record& record : TRY(store.scan(range))) {
    documents.push_back(TRY(decode(record.key, record.value)));
  }
  return documents;
}

std::vector<std::string> record_keys(std::span<const std::string> ids) {
  std::vector<std::string> keys(ids.size());
  std::ranges::transform(ids, keys.begin(), record_key);
  return keys;
}

}  // namespace

std::string sortable(std::string_view id) {
  const std::size_t point = id.find('.');
  const auto ordinal = parse_number<std::uint64_t>(id.substr(point + 1));
  if (point == std::string_view::npos || !ordinal) return std::string{id};
  return std::string{id.substr(0, point + 1)} + to_big_endian(*ordinal);
}

std::string normal_key(std::string_view key) { return to_upper(trimmed(key)); }

void add(store::UnitOfWork& work, const Document& document) {
  update(work, document);
  for (const BusinessKey& key : document.keys)
    work.put(index_prefix(key.value) + sortable(document.id), document.id);
}

void update(store::UnitOfWork& work, const Document& document) {
  work.put(record_key(document.id), encode(document));
}

Result<Document> load(store::Store& store, std::string_view id) {
  return decode_found(id, TRY(store::get(store, record_key(id))));
}

Result<Document> load(store::UnitOfWork& work, std::string_view id) {
  return decode_found(id, TRY(work.read(record_key(id))));
}

Result<Document> peek(const store::UnitOfWork& work, std::string_view id) {
  return decode_found(id, TRY(work.peek(record_key(id))));
}

Result<> load_ahead(store::UnitOfWork& work, std::span<const std::string> ids) {
  return work.read_ahead(record_keys(ids));
}

Result<std::vector<Document>> find_by_key(store::Store& store, std::string_view key, const Page& page) {
  const std::string prefix = index_prefix(key);
  return load_indexed(store, {prefix, prefix + sortable(page.after), page.count_max});
}

Result<std::vector<Document>> load_indexed(store::Store& store, const store::Range& index) {
  std::vector<std::string> ids;
  for (store::Record& entry : TRY(store.scan(index))) ids.push_back(std::move(entry.value));
  std::vector<Document> documents;
  for (const auto& record : TRY(store.get(record_keys(ids)))) {
    documents.push_back(TRY(decode_found(ids[documents.size()], record)));
  }
  return documents;
}

Result<std::vector<Document>> transactions_of(store::Store& store, const Document& payload,
                                              const Page& page) {
  return decode_all(store, {record_key(payload.id + '.'), page.after.empty() ? "" : record_key(page.after),
                            page.count_max});
}

Result<std::vector<Document>> latest(store::Store& store, const Page& page) {
  return decode_all(store, {std::string{document_prefix}, page.after.empty() ? "" : record_key(page.after),
                            page.count_max, true});
}

Result<Original> open_original(store::Store& store, const Document& document) {
  if (document.kind == Kind::transaction) return open_original(store, TRY(load(store, document.parent)));
  return Original{document.content,
                  std::make_unique<ContentSource>(store, document.id, document.content.size_bytes)};
}

}  // namespace waybill::repository
