int onlyOtherTargets() {
    __target_switch { case hlsl: __intrinsic_asm "one"; case cuda: return undeclared(); }
}

int unsupportedCase() {
    __target_switch { case cpp: __requirePrelude("#include <one>"); __intrinsic_asm "one"; }
}

int errorInCase() {
    __target_switch { case cpp: return undeclared /* ERROR "undeclared" */(); }
}

int errorInDefault() {
    __target_switch {
    case cpp: __intrinsic_asm "one";
    default: return undeclared /* ERROR "undeclared" */();
    }
}

void labels() {
    __target_switch {
    case sprv /* WARNING "is never selected" */: break;
    case glsl: break;
    case glsl /* ERROR "already has the label" */: break;
    }
}
