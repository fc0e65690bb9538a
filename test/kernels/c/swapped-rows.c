// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(int32_t *out, const int32_t *in)
{
    int32_t cells[4][4];
    int32_t *rows[4];
    for (int i = 0; i < 16; i++)
        cells[i / 4][i % 4] = OWN(in)[i] % 100;
    for (int i = 0; i < 4; i++)
        rows[i] = cells[i];
    for (int column = 0; column < 4; column++) {
        for (int row = column + 1; row < 4; row++) {
            if (rows[row][column] > rows[column][column]) {
                int32_t *upper = rows[column];
                rows[column] = rows[row];
                rows[row] = upper;
            }
        }
    }
    for (int i = 0; i < 16; i++)
        OWN(out)[i] = rows[i / 4][i % 4];
}
