// The input is a snapshot, whose size and checksum are repaired so that it gets in.
#include "playground.h"

#include "runtime/snapshot.h"

enum { SIZE_AT = 12, BODY_AT = 20, CHECKSUM_SIZE = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *bytes = size >= BODY_AT + CHECKSUM_SIZE ? fray_duplicate(fray_system_allocator(), data, size) : NULL;
  if (!bytes) return 0;
  fray_store_integer(bytes + SIZE_AT, size - BODY_AT - CHECKSUM_SIZE, 8);
  fray_store_integer(bytes + size - CHECKSUM_SIZE, fray_hash_bytes(0, bytes, size - CHECKSUM_SIZE), CHECKSUM_SIZE);
  fray_session *session = playground();
  if (fray_session_call(session, "restore", (fray_value[]){fray_string((fray_span){bytes, size})}, 1, NULL)) {
    play_on(session);
  }
  fray_free(fray_system_allocator(), bytes);
  return 0;
}
