// Image output for the playground.
module rendering;

// The image, which is the size of the screen. Row 0 is shown at the bottom.
[format("rgba8")]
public WTexture2D<float4> outputTexture;

// Colors one pixel with what a function returns for the size of the screen. Every thread calls
// the function, even one whose pixel is off the screen, so it may contain barriers.
public void drawPixel<F : IFunc<float4, int2>>(uint2 at, F color) {
    uint width, height;
    outputTexture.GetDimensions(width, height);
    outputTexture.Store(at, color(int2(int(width), int(height))));
}
