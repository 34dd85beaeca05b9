// A leaf is the event's leaf hash, its key and a line feed. Batches of leaves wait in the list and are
// then stored under the number of their first. The head is the tree's size and subtrees.
// Each stored value starts with a format byte.
#include "repository/journal.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/big_endian.hpp"
#include "base/text.hpp"
#include "repository/content.hpp"
#include "repository/events.hpp"
#include "repository/merkle_tree.hpp"
#include "repository/stored_json.hpp"

namespace waybill::repository {
namespace {

constexpr char format = 1;
constexpr std::string_view head_key = "journal/head";
constexpr std::string_view leaves_prefix = "journal/leaves/";

struct Leaf {
  std::string_view hash;
  std::string_view key;
};

/// Stops at what is not a leaf.
std::vector<Leaf> split_leaves(std::string_view bytes) {
  std::vector<Leaf> leaves;
  for (std::size_t end = 0; (end = bytes.find('\n', MerkleTree::hash_bytes)) != std::string_view::npos;) {
    leaves.push_back(
        {bytes.substr(0, MerkleTree::hash_bytes), bytes.substr(0, end).substr(MerkleTree::hash_bytes)});
    bytes.remove_prefix(end + 1);
  }
  return leaves;
}

Result<MerkleTree> decode_head(const std::optional<std::string>& head) {
  if (!head) return MerkleTree{};
  if (head->starts_with(format)) {
    const std::uint64_t size = from_big_endian(head->substr(1));
    if (head->size() == 9 + std::popcount(size) * MerkleTree::hash_bytes)
      return MerkleTree{size, head->substr(9)};
  }
  return Error{ErrorKind::unavailable, "the journal's head is damaged or from a later release"};
}

class Verification {
 public:
  Verification(store::Store& store, const std::function<void(std::string_view)>& report)
      : store_{store}, report_{report} {}

  Result<Audit> run() {
    TRY(check_sealed());
    TRY(check_unsealed());
    std::uint64_t stored = 0;
    TRY(store::for_each(store_, event_prefix, [&](const store::Record&) -> Result<> {
      ++stored;
      return {};
    }));
    if (stored > events_found_)
      fault(fmt::format("{} events are not in the journal", stored - events_found_));
    return audit_;
  }

 private:
  Result<> check_sealed() {
    MerkleTree tree;
    TRY(store::for_each(store_, leaves_prefix, [&](const store::Record& batch) -> Result<> {
      const std::uint64_t first = from_big_endian(batch.key.substr(leaves_prefix.size()));
      if (first != tree.size())
        fault(fmt::format("the journal goes from entry {} to {}", tree.size(), first));
      const auto leaves =
          split_leaves(batch.value.starts_with(format) ? std::string_view{batch.value}.substr(1) : "");
      for (const Leaf& leaf : leaves) tree.append(leaf.hash);
      return check_events(leaves);
    }));
    const auto head = decode_head(TRY(store::get(store_, std::string{head_key})));
    if (!head) {
      fault(head.error().message);
    } else if (head->size() != tree.size() || head->root() != tree.root()) {
      fault(fmt::format("the journal's {} entries do not give its head, which counts {}", tree.size(),
                        head->size()));
    }
    audit_.sealed = tree.size();
    audit_.root = to_hex(tree.root());
    return {};
  }

  Result<> check_unsealed() {
    for (const store::Lease& lease : TRY(store_.claim(unsealed_list, {Duration{0}, SIZE_MAX, 1, SIZE_MAX}))) {
      for (const store::ClaimedEntry& entry : lease.entries) {
        const auto leaves = split_leaves(entry.body);
        audit_.unsealed += leaves.size();
        TRY(check_events(leaves));
      }
    }
    return {};
  }

  Result<> check_events(const std::vector<Leaf>& leaves) {
    std::vector<std::string> keys;
    keys.reserve(leaves.size());
    for (const Leaf& leaf : leaves) keys.emplace_back(leaf.key);
    const auto events = TRY(store_.get(keys));
    for (std::size_t at = 0; at < leaves.size(); ++at) {
      events_found_ += events[at] ? 1 : 0;
      if (!events[at] || MerkleTree::leaf_hash(*events[at]) != leaves[at].hash) {
        fault(fmt::format("{} {}", keys[at], events[at] ? "has been altered" : "is missing"));
      } else if (const auto content = check_content(keys[at], *events[at]); !content) {
        fault(content.error().message);
      }
    }
    return {};
  }

  Result<> check_content(std::string_view key, std::string_view event) {
    const StoredJson stored = TRY(StoredJson::parse(key, event));
    const document::Value content = stored["content"];
    if (!content.exists()) return {};
    ++audit_.documents;
    const std::string id = StoredJson::text_of(content["document"]);
    ContentSource source{store_, id, StoredJson::count_of(content["size_bytes"])};
    Sha256 digest;
    for (std::string_view piece; !(piece = TRY(source.next())).empty();) digest.add(piece);
    if (to_hex(digest.finish()) == StoredJson::text_of(content["sha256"])) return {};
    return Error{ErrorKind::invalid, fmt::format("the stored bytes of document {} have been altered", id)};
  }

  void fault(std::string_view what) {
    ++audit_.faults;
    report_(what);
  }

  store::Store& store_;
  const std::function<void(std::string_view)>& report_;
  Audit audit_;
  std::uint64_t events_found_ = 0;
};

}  // namespace

void submit_for_sealing(store::UnitOfWork& work, std::string_view event_key, std::string_view event) {
  work.extend(unsealed_list, MerkleTree::leaf_hash(event).append(event_key).append(1, '\n'));
}

Result<> seal(store::UnitOfWork& work, const store::Lease& lease) {
  MerkleTree tree = TRY(decode_head(TRY(work.read(head_key))));
  const std::uint64_t first = tree.size();
  std::string batch(1, format);
  for (const store::ClaimedEntry& entry : lease.entries) {
    for (const Leaf& leaf : split_leaves(entry.body)) tree.append(leaf.hash);
    batch += entry.body;
    work.settle(std::string{unsealed_list}, entry.ticket);
  }
  work.put(std::string{leaves_prefix} + to_big_endian(first), std::move(batch));
  work.put(std::string{head_key}, format + to_big_endian(tree.size()) + tree.subtrees());
  return {};
}

Result<Audit> verify_journal(store::Store& store, const std::function<void(std::string_view)>& report) {
  return Verification{store, report}.run();
}

}  // namespace waybill::repository
