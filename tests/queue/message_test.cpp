#include "queue/message.hpp"

#include <gtest/gtest.h>

#include <random>

namespace waybill::queue {
namespace {

TEST(StoredMessage, ComesBackWholeAtAnySizeAndIsRefusedWhenCutShort) {
  std::mt19937 random{5};
  for (const std::size_t size : {0, 1, 4095, 4096, 100'000}) {
    for (const unsigned letters : {2U, 256U}) {
      Message message{"id", "correlation", "replies", "document", "type", std::string(size, '\0')};
      for (char& byte : message.body) byte = static_cast<char>(random() % letters);
      const std::string stored = encode(message);
      const Message back = *decode(stored);
      EXPECT_TRUE(back.body == message.body) << size;
      EXPECT_EQ(back.id + back.correlation_id + back.reply_to + back.document + back.content_type,
                "idcorrelationrepliesdocumenttype");
      EXPECT_FALSE(decode(stored.substr(0, stored.size() - 1))) << size;
    }
  }
}

}  // namespace
}  // namespace waybill::queue
