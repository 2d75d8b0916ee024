// Prints the first score of each team, and leaves out the second subscript.
#include <cstdio>

int main() {
    int scores[2][3] = {{4, 1, 0}, {2, 2, 5}};
    for (int team = 0; team < 2; ++team)
        std::printf("%d\n", scores[team]);  // expect: printf-format warning
}
