// Data that a GPU lays out in another way than the CPU, on its way in and out.

struct Particle { float3 place; bool isAlive; float3 speed; float2x3 frame; float weights[3]; int id; }
struct Tone { float gain; float3 tint; }
struct Scene { Tone tones[2]; RWStructuredBuffer<int> visits; column_major float2x3 turn; uint count; ConstantBuffer<Tone> inner; }

//TEST_INPUT: set bias = 0.25
//TEST_INPUT: set offsets = [1.0, 2.0, 3.0]
//TEST_INPUT: set lift = {4.0, 5.0, 6.0}
uniform float bias;
uniform int unused;
uniform float offsets[3];
uniform float3 lift;

//TEST_INPUT: set scene = new Scene{ tones: [{2.0, {1.0, 2.0, 3.0}}, {3.0, {4.0, 5.0, 6.0}}], visits: out ubuffer(data=[7 8], stride=4), turn: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], count: 9, inner: new Tone{7.0, {8.0, 9.0, 10.0}} }
ParameterBlock<Scene> scene;
//TEST_INPUT: ubuffer(data=[1.0 2.0 3.0 1 4.0 5.0 6.0 1.0 2.0 3.0 4.0 5.0 6.0 0.5 0.25 0.125 11], stride=68, count=2):out, name=particles
RWStructuredBuffer<Particle> particles;
//TEST_INPUT: ubuffer(data=[1.0 2.0 3.0 4.0 5.0 6.0], stride=12):out, name=points
RWStructuredBuffer<float3> points;
//TEST_INPUT: ubuffer(data=[1 2 3 4], stride=4):out, name=bytes
RWByteAddressBuffer bytes;
//TEST_INPUT: ubuffer(data=[0 0 0], stride=4, counter=1):out, name=appended
AppendStructuredBuffer<int> appended;
//TEST_INPUT: set pair = [ubuffer(data=[20], stride=4), ubuffer(data=[300], stride=4)]
StructuredBuffer<int> pair[2];
//TEST_INPUT: set own = 4000

[numthreads(1, 1, 1)]
void computeMain(uniform int own)
{
    Particle p = particles[0];
    p.place += lift + bias;
    p.speed = p.frame[1] * p.weights[2] + scene.turn[1];
    p.weights[1] = offsets[2] + scene.tones[1].gain * scene.tones[0].tint.z;
    p.id += int(scene.count) + int(p.isAlive);
    particles[1] = p;
    points[1] = points[0].zyx + points[1] * scene.inner.tint + scene.inner.gain;
    scene.visits[1] += pair[0][0] + pair[1][0] + own;
    bytes.Store(12, bytes.Load2(4).y * 5);
    appended.Append(42);
}
