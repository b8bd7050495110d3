// Makes the copies of CopyList.java, a piece to each work group.

layout(local_size_x = 128) in;

layout(buffer_reference, std430, buffer_reference_align = 8) buffer Words {
    uvec2 words[];
};

struct Piece {
    uvec2 source;
    uvec2 target;
    uvec2 count;
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Pieces {
    Piece pieces[];
};

layout(push_constant) uniform Run {
    uvec2 pieces; // Their address.
    uint count;
} run;

void main() {
    for (uint i = gl_WorkGroupID.x; i < run.count; i += gl_NumWorkGroups.x) {
        Piece piece = Pieces(run.pieces).pieces[i];
        for (uint at = gl_LocalInvocationID.x; at < piece.count.x; at += gl_WorkGroupSize.x) {
            Words(piece.target).words[at] = Words(piece.source).words[at];
        }
    }
}
