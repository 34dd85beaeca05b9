#include "store/store.hpp"

#include <future>

#include "store/unit_of_work.hpp"

namespace waybill::store {

Result<std::optional<std::string>> get(Store& store, std::string key) {
  return std::move(TRY(store.get({&key, 1})).front());
}

Result<> for_each(Store& store, std::string_view prefix,
                  const std::function<Result<>(const Record&)>& visit) {
  for (Range range{.prefix = std::string{prefix}, .count_max = 100};;) {
    const auto page = TRY(store.scan(range));
    for (const Record& record : page) TRY(visit(record));
    if (page.size() < range.count_max) return {};
    range.after = page.back().key;
  }
}

Task<Result<>> commit(UnitOfWork work) {
  Store& store = work.store();
  co_return co_await await_callback<Result<>>(
      [&](Store::Committed done) { store.commit(std::move(work), std::move(done)); });
}

Task<Result<>> commit_with_retries(Store& store, std::function<Result<>(UnitOfWork&)> fill) {
  // Each conflict means that another unit has got through, so only a fault would use up the attempts.
  for (int attempt = 0; attempt < 100; ++attempt) {
    UnitOfWork work{store};
    CO_TRY(fill(work));
    Result<> committed = co_await commit(std::move(work));
    if (committed || committed.error().kind != ErrorKind::conflict) co_return committed;
  }
  co_return Error{ErrorKind::unavailable, "too many others are changing the same records; try again"};
}

Result<> commit_and_wait(UnitOfWork work) {
  Store& store = work.store();
  const auto outcome = std::make_shared<std::promise<Result<>>>();
  auto future = outcome->get_future();
  store.commit(std::move(work), [outcome](Result<> result) { outcome->set_value(std::move(result)); });
  return future.get();
}

}  // namespace waybill::store
