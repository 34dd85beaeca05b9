#include "queue/queue.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"

namespace waybill::queue {
namespace {

/// As stored, where long bodies are packed.
constexpr std::size_t batch_max_bytes = 2 * 1024 * 1024;

/// Also the name of the counter that holds the queue's depth.
std::string list_of(std::string_view queue) { return fmt::format("queue/{}", queue); }

std::string receipt_of(store::Ticket ticket) { return fmt::format("{}-{}", ticket.lease, ticket.entry); }

Result<store::Ticket> ticket_of(std::string_view receipt) {
  const std::size_t dash = receipt.find('-');
  const auto lease = parse_number<store::LeaseToken>(receipt.substr(0, dash));
  const auto entry = parse_number<std::uint64_t>(receipt.substr(dash + 1));
  if (dash != std::string_view::npos && lease && entry) return store::Ticket{*lease, *entry};
  return Error{
      ErrorKind::invalid,
      fmt::format("\"{:.80}\" is not a receipt: give the \"receipt\" that came with the message", receipt)};
}

}  // namespace

void put(store::UnitOfWork& work, std::string_view queue, const Message& message) {
  std::string list = list_of(queue);
  work.add(list, 1);
  work.append(std::move(list), {.body = encode(message)});
}

Result<std::int64_t> depth(store::Store& store, std::string_view queue) {
  return store.counter(list_of(queue));
}

Queue::Queue(store::Store& store, const Clock& clock, std::string_view name)
    : store_{store},
      clock_{clock},
      list_{list_of(name)},
      watching_{store.watch(list_, [this] { doorbell_.ring(); })} {}

Task<Result<std::vector<Delivery>>> Queue::receive(Receiving receiving) {
  const Duration limit = clock_.elapsed() + receiving.wait;
  std::vector<Delivery> deliveries;
  for (;;) {
    const std::uint64_t rings = doorbell_.rings();
    const auto leases = CO_TRY(store_.claim(
        list_,
        {.lease = receiving.lease, .entries_max = receiving.count_max, .size_max_bytes = batch_max_bytes}));
    for (const store::Lease& lease : leases) {
      for (const store::ClaimedEntry& entry : lease.entries) {
        Message message = CO_TRY(decode(entry.body));
        deliveries.push_back({std::move(message), receipt_of(entry.ticket)});
      }
    }
    const Duration left = limit - clock_.elapsed();
    if (!deliveries.empty() || left <= Duration{0} || !may_wait_) co_return deliveries;
    const bool rung = co_await doorbell_.wait(rings, left);
    if (!rung || !may_wait_ || !receiving.still_wanted()) co_return deliveries;
  }
}

Result<std::vector<std::optional<Message>>> Queue::settle(store::UnitOfWork& work,
                                                          std::span<const std::string> receipts) {
  std::vector<store::Ticket> tickets;
  for (const std::string& receipt : receipts) tickets.push_back(TRY(ticket_of(receipt)));
  const auto bodies = TRY(store_.held(list_, tickets));
  std::vector<std::optional<Message>> messages(tickets.size());
  std::set<std::uint64_t> settled;
  for (std::size_t at = 0; at < tickets.size(); ++at) {
    if (!bodies[at]) continue;
    messages[at] = TRY(decode(*bodies[at]));
    if (settled.insert(tickets[at].entry).second) work.settle(list_, tickets[at]);
  }
  if (!settled.empty()) work.add(list_, -std::ssize(settled));
  return messages;
}

Result<bool> Queue::renew(std::string_view receipt, Duration lease) {
  return store_.renew(list_, TRY(ticket_of(receipt)).lease, lease);
}

Result<bool> Queue::release(std::string_view receipt) {
  return store_.release(list_, TRY(ticket_of(receipt)).lease);
}

void Queue::stop_waiting() {
  may_wait_ = false;
  doorbell_.ring();
}

}  // namespace waybill::queue
