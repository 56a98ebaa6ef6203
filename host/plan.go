package host

// This file follows the plan that the compiler made for running a program.

import (
	"errors"
	"fmt"
	"image"

	"github.com/lanewise/lanewise/protocol"
)

// MaxImageSide is the greatest width or height of an image.
const MaxImageSide = 16384

func checkImageSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxImageSide {
		return fmt.Errorf("an image's sides must be from 1 to %d pixels, not %dx%d", MaxImageSide, width, height)
	}
	return nil
}

// RunMain calls the program's main function.
func (i *Instance) RunMain(plan protocol.RunPlan) error {
	if plan.Main == "" {
		return errors.New("the program has no main function")
	}
	_, err := i.Call(plan.Main)
	return err
}

// DrawImage has the program draw its image for a time in seconds. Pixels that it leaves alone
// are transparent.
func (i *Instance) DrawImage(plan protocol.RunPlan, width, height int, time float32) (*image.NRGBA, error) {
	if plan.Image == "" {
		return nil, errors.New("the program has no image function")
	}
	if err := checkImageSize(width, height); err != nil {
		return nil, err
	}
	rendered := image.NewNRGBA(image.Rect(0, 0, width, height))
	pixels, err := Copy(i, rendered.Pix)
	if err != nil {
		return nil, err
	}
	if _, err := i.Call(plan.Image, width, height, time, pixels); err != nil {
		return nil, err
	}
	drawn, err := View[uint8](i, pixels, len(rendered.Pix))
	if err != nil {
		return nil, err
	}
	copy(rendered.Pix, drawn)
	return rendered, i.Free(pixels)
}
