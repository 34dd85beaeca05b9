// The real program, serving a fresh sample home on loopback.
#pragma once

#include <gmock/gmock.h>

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "support/expect.hpp"
#include "support/process.hpp"
#include "system/client.hpp"

namespace waybill::testing {

std::string sample(std::string_view name);

/// One interchange from acme, with a sound 850 for each order number.
std::string x12_orders(int control_number, const std::vector<std::string>& order_numbers);
/// "PO<first>" and on.
std::vector<std::string> order_numbers(int first, int count);

class Gateway : public ::testing::Test {
 protected:
  Gateway();
  void TearDown() override;

  [[nodiscard]] std::string home() const { return folder_.path() / "home"; }
  [[nodiscard]] std::string token(const std::string& role, const std::string& name,
                                  const std::vector<std::string>& more = {}) const;
  /// Changes a file of the home.
  void edit(std::string_view file, std::string_view from, std::string_view to) const;

  /// `launcher` is a command to run the program under.
  void start(std::vector<std::string> launcher = {});
  void stop() { EXPECT_EQ(server->stop(SIGTERM).status, 0); }
  void kill() { server->stop(SIGKILL); }

  /// Posts as acme, expects 202, and gives the id.
  std::string post(std::string_view document) const;
  /// Waits for it.
  Json verdict(const std::string& id) const;
  /// The bytes of the first acknowledgement.
  std::string acknowledgement(const std::string& id) const;

  /// Waits for `count` messages, and leaves them leased.
  std::vector<Json> receive(const std::string& queue, std::size_t count) const;
  Answer settle(const std::string& queue, const std::vector<Json>& messages,
                const std::string& how = "ack") const;
  /// Receives and acknowledges `count` messages, and gives their subjects.
  std::vector<std::string> take(const std::string& queue, std::size_t count) const;
  [[nodiscard]] int depth(const std::string& queue) const;

  Json search(const std::string& key) const { return auditor.get("/api/v1/documents?q=" + key)["documents"]; }
  Answer document(const std::string& id) const { return auditor.get("/api/v1/documents/" + id); }

 private:
  TemporaryFolder folder_;

 protected:
  std::unique_ptr<Process> server;
  Client partner;
  Client app;
  Client auditor;
};

}  // namespace waybill::testing
