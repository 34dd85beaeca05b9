#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/crypto.hpp"

namespace waybill::repository {

/// The Merkle tree of RFC 9162, section 2.1, as far as is needed to append: the roots of its full subtrees.
class MerkleTree {
 public:
  static constexpr std::size_t hash_bytes = 32;

  MerkleTree() = default;
  /// From what size() and subtrees() gave.
  MerkleTree(std::uint64_t size, std::string subtrees) : size_{size}, subtrees_{std::move(subtrees)} {}

  [[nodiscard]] static std::string leaf_hash(std::string_view entry);

  void append(std::string_view leaf_hash);
  [[nodiscard]] std::string root() const;
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Their hashes end to end, the largest subtree first.
  [[nodiscard]] const std::string& subtrees() const { return subtrees_; }

 private:
  std::uint64_t size_ = 0;
  std::string subtrees_;
};

}  // namespace waybill::repository
