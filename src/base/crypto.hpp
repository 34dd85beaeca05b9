#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace waybill {

class Sha256 {
 public:
  Sha256();
  Sha256& add(std::string_view bytes);
  /// The 32 bytes of the digest. The object then starts afresh.
  [[nodiscard]] std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// From the operating system's generator, so fit for secrets.
[[nodiscard]] std::string random_bytes(std::size_t count);

}  // namespace waybill
