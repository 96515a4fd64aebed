#include <stdio.h>

static int a[200000];

int main(void) {
    int n = 0, k = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++)
        scanf("%d", &a[i]);
    long long pairs = 0;
    int low = 0, high = n - 1;
    while (low < high) {
        if (a[low] + a[high] < k)
            pairs += high - low++;
        else
            high--;
    }
    printf("%lld\n", pairs);
}
