// What the parts of the peer share: the numbers of requests and replies, the clock, and giving up.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Numbers = std::vector<float>;
using Clock = std::chrono::steady_clock;

inline void need(bool ok, const char *what) {
  if (!ok) {
    std::fprintf(stderr, "the peer could not %s\n", what);
    std::exit(1);
  }
}

inline float since(Clock::time_point start) { return std::chrono::duration<float>(Clock::now() - start).count(); }
