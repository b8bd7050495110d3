layout(location = 0) flat in uint surface;
layout(location = 0) out uint target;

void main() {
    target = surface;
}
