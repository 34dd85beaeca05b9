#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "base/text.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"
#include "repository/journal.hpp"
#include "repository/merkle_tree.hpp"
#include "store/rocks_store.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace waybill::repository {
namespace {

using store::UnitOfWork;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::must;

class Repository : public ::testing::Test {
 protected:
  template <class Fill>
  void commit(Fill fill) {
    UnitOfWork work{*store};
    fill(work);
    must(store::commit_and_wait(std::move(work)));
  }

  void receive(const std::string& id) {
    commit([&](UnitOfWork& work) {
      const Document payload{.id = id, .content = put_content(work, id, "bytes of " + id)};
      add(work, payload);
      Event{id, "received", "partner acme", system_clock().now()}.with_content(payload).record(work);
    });
  }

  void seal_all() {
    commit([&](UnitOfWork& work) {
      must(seal(work, must(store->claim(unsealed_list, {Duration{60'000}, 100})).at(0)));
    });
  }

  std::vector<std::string> faults() {
    std::vector<std::string> all;
    must(verify_journal(*store, [&](std::string_view fault) { all.emplace_back(fault); }));
    return all;
  }

  store::Record first(const std::string& prefix) { return must(store->scan({prefix})).at(0); }

  testing::TemporaryFolder folder;
  std::unique_ptr<store::Store> store = must(store::open_rocks_store({folder.path()}));
};

/// A, B and C are sealed in batches of their own, and D is not yet.
class Journal : public Repository {
 protected:
  Journal() {
    for (const char* id : {"A", "B", "C"}) {
      receive(id);
      seal_all();
    }
    receive("D");
  }
};

TEST_F(Repository, ContentComesBackByteForByteAtAnySizeAndInAnyPieces) {
  std::mt19937 random{3};
  for (const std::size_t size : {0, 1, 262'143, 262'144, 262'145, 700'000}) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random() % 7);
    const std::string id = std::to_string(size);
    ContentWriter writer{id};
    Content content;
    commit([&](UnitOfWork& work) {
      MemorySource pieces{bytes, 1 + random() % 300'000};
      for (std::string_view piece; !(piece = must(pieces.next())).empty();) writer.write(work, piece);
      content = writer.finish(work);
    });
    EXPECT_EQ(content.sha256, to_hex(Sha256{}.add(bytes).finish()));
    ContentSource source{*store, id, content.size_bytes};
    EXPECT_TRUE(must(read_all(source)) == bytes) << size;
    source.rewind();
    EXPECT_TRUE(must(read_all(source)) == bytes) << size;
  }
}

TEST_F(Repository, DocumentKeepsEveryFieldAndOneFromALaterReleaseIsRefused) {
  const Document held{"P.10",
                      Kind::transaction,
                      State::held,
                      "at",
                      "acme",
                      "P",
                      "type",
                      true,
                      {5},
                      1000,
                      "k\"ey",
                      {{"order", "k\"ey"}},
                      "1",
                      "2",
                      "3",
                      "queue",
                      "reason",
                      "P.9",
                      "O.1",
                      0,
                      0,
                      {},
                      R"([{"rule":"r"}])",
                      7};
  const std::string record = encode(held);
  EXPECT_EQ(encode(must(decode("key", record))), record);
  EXPECT_EQ(must(decode("key", record)).offset_bytes, 1000U);
  EXPECT_THAT(decode("key", testing::replaced(record, "\"v\":1", "\"v\":2")).error().message,
              HasSubstr("later release"));
}

/// RFC 9162, section 2.1.1, as it is written there.
std::string tree_hash(std::span<const std::string> entries) {
  if (entries.empty()) return Sha256{}.finish();
  if (entries.size() == 1) return Sha256{}.add({"\0", 1}).add(entries[0]).finish();
  const std::size_t split = std::bit_floor(entries.size() - 1);
  return Sha256{}
      .add("\1")
      .add(tree_hash(entries.first(split)))
      .add(tree_hash(entries.subspan(split)))
      .finish();
}

TEST(MerkleTree, RootIsThatOfTheRfcAtEverySize) {
  MerkleTree tree;
  EXPECT_EQ(to_hex(tree.root()), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  for (std::vector<std::string> entries; entries.size() < 70;) {
    tree.append(MerkleTree::leaf_hash(entries.emplace_back(std::to_string(entries.size()))));
    EXPECT_EQ(tree.root(), tree_hash(entries)) << entries.size();
  }
}

TEST_F(Journal, UntouchedOneVerifies) {
  const Audit audit = must(verify_journal(*store, [](std::string_view fault) { ADD_FAILURE() << fault; }));
  EXPECT_EQ(std::tuple(audit.sealed, audit.unsealed, audit.documents), std::tuple(3, 1, 4));
}

TEST_F(Journal, AlteredDroppedAndAddedEventsAreNamed) {
  commit([&](UnitOfWork& work) {
    work.put(first("event/A/").key, testing::replaced(first("event/A/").value, "acme", "acne"));
    work.erase(first("event/B/").key);
    work.put("event/C/FORGED", first("event/C/").value);
  });
  EXPECT_THAT(faults(), ElementsAre(::testing::MatchesRegex("event/A/.* has been altered"),
                                    ::testing::MatchesRegex("event/B/.* is missing"),
                                    HasSubstr("1 events are not in")));
}

TEST_F(Journal, ReplacedContentIsNamed) {
  commit([](UnitOfWork& work) { put_content(work, "B", "bytes of X"); });
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("document B have been altered")));
}

TEST_F(Journal, ReorderedEntriesDoNotGiveTheHead) {
  const auto batches = must(store->scan({"journal/leaves/"}));
  commit([&](UnitOfWork& work) {
    work.put(batches.at(0).key, batches.at(1).value);
    work.put(batches.at(1).key, batches.at(0).value);
  });
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("do not give its head")));
}

}  // namespace
}  // namespace waybill::repository
