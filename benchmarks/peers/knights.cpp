// The textbook solution: read N M K, and count the ways to place K knights on N x M modulo 1000000007.
// ways[a][b][k] counts placements of k knights whose last two columns are the masks a and b.
#include <cstdio>
#include <vector>

int main() {
    const int MOD = 1000000007;
    int n, m, most;
    if (std::scanf("%d %d %d", &n, &m, &most) != 3) return 2;
    const int masks = 1 << n;
    auto at = [&](int a, int b) { return (a * masks + b) * (most + 1); };
    std::vector<int> ways(at(masks, 0));
    ways[0] = 1;
    for (int column = 0; column < m; column++) {
        std::vector<int> next(ways.size());
        for (int a = 0; a < masks; a++)
            for (int b = 0; b < masks; b++) {
                if (b & (a << 2 | a >> 2)) continue;
                for (int c = 0; c < masks; c++) {
                    if (c & (b << 2 | b >> 2 | a << 1 | a >> 1)) continue;
                    const int added = __builtin_popcount(c);
                    for (int k = added; k <= most; k++)
                        next[at(b, c) + k] = (next[at(b, c) + k] + ways[at(a, b) + k - added]) % MOD;
                }
            }
        ways.swap(next);
    }
    int total = 0;
    for (int a = 0; a < masks; a++)
        for (int b = 0; b < masks; b++) total = (total + ways[at(a, b) + most]) % MOD;
    std::printf("%d\n", total);
}
