// The embedded engine on a disk whose syncs the test counts, holds back and fails.
#include <gtest/gtest.h>
#include <rocksdb/file_system.h>

#include "base/durable_file.hpp"
#include "store/rocks_store.hpp"
#include "store/unit_of_work.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace waybill::store {
namespace {

using testing::eventually;
using testing::must;

struct Disk {
  std::atomic<int> syncs_begun = 0;
  std::atomic<bool> stalled = false;
  std::atomic<bool> failing = false;
};

class LogFile final : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  LogFile(std::unique_ptr<rocksdb::FSWritableFile> file, Disk& disk)
      : FSWritableFileOwnerWrapper{std::move(file)}, disk_{disk} {}

  rocksdb::IOStatus Sync(const rocksdb::IOOptions& options, rocksdb::IODebugContext* debug) override {
    ++disk_.syncs_begun;
    disk_.stalled.wait(true);
    return disk_.failing ? rocksdb::IOStatus::IOError("the disk broke") : target()->Sync(options, debug);
  }

 private:
  Disk& disk_;
};

class WatchedFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  explicit WatchedFileSystem(Disk& disk) : FileSystemWrapper{FileSystem::Default()}, disk_{disk} {}

  [[nodiscard]] const char* Name() const override { return "Watched"; }

  rocksdb::IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override {
    auto status = target()->NewWritableFile(path, options, file, debug);
    if (status.ok() && path.ends_with(".log")) *file = std::make_unique<LogFile>(std::move(*file), disk_);
    return status;
  }

 private:
  Disk& disk_;
};

class RocksSync : public ::testing::Test {
 protected:
  UnitOfWork unit(const std::string& key) {
    UnitOfWork work{*store};
    work.insert(key, "value");
    work.append("list", {key});
    return work;
  }

  testing::TemporaryFolder folder;
  Disk disk;
  std::unique_ptr<rocksdb::Env> env = rocksdb::NewCompositeEnv(std::make_shared<WatchedFileSystem>(disk));
  std::unique_ptr<Store> store = must(open_rocks_store({.folder = folder.path(), .env = env.get()}));
};

TEST_F(RocksSync, NothingIsConfirmedOrVisibleBeforeItsSyncAndWaitingUnitsShareTheNext) {
  disk.syncs_begun = 0;
  disk.stalled = true;
  std::atomic<int> done = 0;
  std::atomic<int> refused = 0;
  const auto count = [&](const Result<>& result) { ++(result ? done : refused); };
  store->commit(unit("first"), count);
  EXPECT_TRUE(eventually([&] { return disk.syncs_begun == 1; }));
  for (int at = 0; at < 50; ++at) store->commit(unit(std::to_string(at % 49)), count);

  EXPECT_EQ(done, 0);
  EXPECT_EQ(must(get(*store, "first")), std::nullopt);
  EXPECT_TRUE(must(store->claim("list", {Duration{1000}})).empty());

  disk.stalled = false;
  disk.stalled.notify_all();
  EXPECT_TRUE(eventually([&] { return done + refused == 51; }));
  EXPECT_EQ(refused, 1);
  EXPECT_EQ(disk.syncs_begun, 2);
}

TEST_F(RocksSync, FailedSyncStopsEveryCommitUntilReopening) {
  must(commit_and_wait(unit("before")));
  disk.failing = true;
  EXPECT_EQ(commit_and_wait(unit("during")).error().kind, ErrorKind::unavailable);
  disk.failing = false;
  EXPECT_EQ(commit_and_wait(unit("after")).error().kind, ErrorKind::unavailable);
  EXPECT_FALSE(store->health());

  store.reset();
  store = must(open_rocks_store({folder.path()}));
  EXPECT_EQ(must(get(*store, "before")), "value");
  EXPECT_TRUE(commit_and_wait(unit("after")));
}

TEST_F(RocksSync, LogCutOffByACrashOpensButOneDamagedInTheMiddleIsRefused) {
  for (int at = 0; at < 10; ++at) must(commit_and_wait(unit(std::to_string(at))));
  const auto open_copy = [&](auto harm) {
    const testing::TemporaryFolder copy;
    std::filesystem::copy(folder.path(), copy.path());
    const auto log = must(files_in(copy.path(), ".log")).back();
    testing::write(log, harm(testing::read(log)));
    const auto opened = open_rocks_store({copy.path()});
    return opened ? std::to_string(must((*opened)->scan({})).size()) : opened.error().message;
  };
  EXPECT_EQ(open_copy([](const std::string& log) { return log.substr(0, log.size() - 1); }), "9");
  const std::string refusal =
      open_copy([](const std::string& log) { return testing::replaced(log, "value", "valve"); });
  EXPECT_NE(refusal.find("Corruption"), std::string::npos) << refusal;
}

}  // namespace
}  // namespace waybill::store
