// Pointers to the device's memory, which the host passes as numbers.

struct Node { Node* next; float3 weight; bool isLast; float2x2 turn; uint visits; }

uniform Node* first;
RWStructuredBuffer<float> sums;

void visit(Node* node, inout float3 sum) {
    sum += node->weight * node->turn[1].x;
    InterlockedAdd(node->visits, 1);
}

[shader("compute")] [numthreads(4, 1, 1)]
void walk(uint thread : SV_DispatchThreadID, uniform uint64_t spare) {
    float3 sum = 0;
    for (Node* node = first + thread; node != nullptr && !node->isLast; node = node->next)
        visit(node, sum);
    ((Node*)spare)[thread] = *first;
    sums[thread] = sum.x;
}
