#pragma once

#include "config/settings.hpp"
#include "store/store.hpp"

namespace waybill::integration {

/// Records which queues the settings declare. Fails if they drop one that still holds messages, which
/// nobody could then receive.
Result<> declare_queues(store::Store& store, const config::Settings& settings);

}  // namespace waybill::integration
