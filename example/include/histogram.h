#pragma once

#include <vector>

constexpr int BinCount = 16;

/// Averages each value with the next two.
std::vector<float> smooth(const std::vector<float> &Values);

/// Counts the values, which lie in [0, 1), into BinCount bins.
std::vector<unsigned> histogram(const std::vector<float> &Values);
