// Keeping and finding documents.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "repository/document.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::repository {

/// The form in which business keys are compared.
[[nodiscard]] std::string normal_key(std::string_view key);
/// An id as part of an index's key, so that a payload's transactions sort in their order.
[[nodiscard]] std::string sortable(std::string_view id);

/// Stores a new document, and indexes its business keys.
void add(store::UnitOfWork& work, const Document& document);
void update(store::UnitOfWork& work, const Document& document);

/// ErrorKind::not_found if there is none. Loaded through a unit, it cannot change under that unit.
Result<Document> load(store::Store& store, std::string_view id);
Result<Document> load(store::UnitOfWork& work, std::string_view id);
/// As the unit would leave it, while others remain free to change it.
Result<Document> peek(const store::UnitOfWork& work, std::string_view id);
Result<> load_ahead(store::UnitOfWork& work, std::span<const std::string> ids);
/// The documents whose ids are the values of these records.
Result<std::vector<Document>> load_indexed(store::Store& store, const store::Range& index);

struct Page {
  std::string after;  // The id of the last document of the page before.
  std::size_t count_max = 100;
};

/// Oldest first: the transactions with this business key, whatever its case and the spaces around it.
Result<std::vector<Document>> find_by_key(store::Store& store, std::string_view key, const Page& page);
Result<std::vector<Document>> transactions_of(store::Store& store, const Document& payload, const Page& page);
/// Newest first: every payload, acknowledgement and reply.
Result<std::vector<Document>> latest(store::Store& store, const Page& page);

struct Original {
  Content content;
  std::unique_ptr<ByteSource> bytes;
};

/// For a transaction, the whole payload that it came in.
Result<Original> open_original(store::Store& store, const Document& document);

}  // namespace waybill::repository
