#include "integration/declared_queues.hpp"

#include <fmt/core.h>

#include "queue/queue.hpp"

namespace waybill::integration {

Result<> declare_queues(store::Store& store, const config::Settings& settings) {
  const std::string prefix = "queue/";
  store::UnitOfWork work{store};
  TRY(store::for_each(store, prefix, [&](const store::Record& declared) -> Result<> {
    const std::string name = declared.key.substr(prefix.size());
    if (settings.queues.contains(name)) return {};
    work.erase(declared.key);
    for (const bool test : {false, true}) {
      const std::string twin = config::queue_for(name, test);
      if (const std::int64_t depth = TRY(queue::depth(store, twin)); depth > 0) {
        return Error{ErrorKind::invalid, fmt::format("gateway.toml has no [queues.{}], but {} still has a "
                                                     "depth of {}; declare it until it is empty",
                                                     name, twin, depth)};
      }
    }
    return {};
  }));
  for (const auto& [name, queue] : settings.queues) work.put(prefix + name, "");
  return store::commit_and_wait(std::move(work));
}

}  // namespace waybill::integration
