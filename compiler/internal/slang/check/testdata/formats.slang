void formats(int n, float3 v, String unknown)
{
    printf("%d%% of %-8.3v3f, %lld and %s\n", n, v, int64_t(n), "text");
    printf(unknown, n);
    printf("%*d" /* ERROR "conversion 1 of this format is not supported" */, 4, n);
    printf("%d %a" /* ERROR "conversion 2 of this format is not supported" */, n, v.x);
    printf("100% sure" /* WARNING "conversions in this format is 1, and of arguments 0" */);
    printf("%d" /* WARNING "conversions in this format is 1, and of arguments 2" */, n, n);
}
