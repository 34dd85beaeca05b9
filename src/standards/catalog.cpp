#include "standards/catalog.hpp"

#include "standards/built_in.hpp"
#include "standards/compiler.hpp"

namespace waybill::standards {

Result<const Type*> Catalog::find(std::string_view name) const {
  const std::scoped_lock lock{mutex_};
  if (const auto found = types_.find(name); found != types_.end()) return found->second.get();
  // A miss is not remembered: partners choose the names, and could fill the table.
  Result<std::unique_ptr<const Type>> type = Compiler::compile(read_, name);
  if (!type && type.error().kind == ErrorKind::not_found) return nullptr;
  return types_.emplace(name, TRY(std::move(type))).first->second.get();
}

const Catalog& built_in_catalog() {
  static const Catalog catalog{
      [](std::string_view path) { return std::optional<std::string>{built_in_file(path)}; }};
  return catalog;
}

}  // namespace waybill::standards
