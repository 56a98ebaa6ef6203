// The interface, and four types of different sizes that conform to it.
module surfaces;

public static const float3 SUN = float3(-0.48, 0.64, -0.6);

public struct Response
{
    public float3 diffuse;
    public float3 mirrored;
}

public interface ISurface
{
    // `facing` is 1 for a ray that comes head on, and 0 for one that grazes.
    public Response respond(float3 at, float facing);
}

float sheen(float facing)
{
    return 0.05 + 0.95 * pow(1 - facing, 5);
}

public struct Lacquer : ISurface
{
    public float3 color;

    public Response respond(float3 at, float facing)
    {
        return { color * color, float3(sheen(facing)) };
    }
}

public struct Metal : ISurface
{
    public float3 tint;

    public Response respond(float3 at, float facing)
    {
        return { tint * 0.03, lerp(tint * 0.9, float3(1), sheen(facing)) };
    }
}

public struct Pearl : ISurface
{
    public float bands;

    public Response respond(float3 at, float facing)
    {
        float3 film = 0.5 + 0.5 * cos(facing * bands + float3(3.6, 1.6, 0.4));
        return { film * 0.35, film * 0.35 + sheen(facing) };
    }
}

public struct Tiles : ISurface
{
    public float perUnit;

    public Response respond(float3 at, float facing)
    {
        float2 wave = sin(at.xz * perUnit * 3.1416);
        float pale = smoothstep(-0.03, 0.03, wave.x * wave.y);
        return { lerp(float3(0.03, 0.05, 0.09), float3(0.7, 0.66, 0.6), pale), float3(0.1 + 0.4 * sheen(facing)) };
    }
}
