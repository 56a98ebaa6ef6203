// What a value of an interface type looks like in memory.
//
// Each light in the Output tab is seven words: two for its type, two that
// start with the ID below, and three of payload, because the largest light,
// Spot, has three floats.
//
// Try: put [anyValueSize(20)] before the interface, and each light takes
// nine words.
// Try: make it [anyValueSize(8)], and the error names the type that does
// not fit.

//TEST_INPUT: type_conformance Ambient : ILight = 0xA
//TEST_INPUT: type_conformance Bulb : ILight = 0xB
//TEST_INPUT: type_conformance Spot : ILight = 0xC

interface ILight
{
    float brightness(float distance);
}

struct Ambient : ILight
{
    float brightness(float distance) { return 0.25; }
}

struct Bulb : ILight
{
    float watts;
    float brightness(float distance) { return watts / (distance * distance); }
}

struct Spot : ILight
{
    float watts, focus, reach;
    float brightness(float distance) { return distance < reach ? watts * focus : 0; }
}

//TEST_INPUT: set measured = out ubuffer(count=3, stride=4)
RWStructuredBuffer<float> measured;

//TEST_INPUT: set lights = out new RWStructuredBuffer<ILight>[new Ambient{}, new Bulb{8.0}, new Spot{1.0, 4.0, 10.0}]
RWStructuredBuffer<ILight> lights;

// The shader cannot tell what the host has put in the buffer, so the call
// switches on the ID.
[shader("compute")]
[numthreads(3, 1, 1)]
void computeMain(uint thread: SV_DispatchThreadID)
{
    measured[thread] = lights[thread].brightness(2);
}
