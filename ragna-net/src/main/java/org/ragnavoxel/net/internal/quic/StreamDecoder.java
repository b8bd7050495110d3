package org.ragnavoxel.net.internal.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.transport.Lane;

/**
 * Cuts a stream into packets. Each follows its length in four bytes. A negative length is that of a
 * goodbye: a reason's number and a message.
 */
final class StreamDecoder extends ByteToMessageDecoder {
    private static final int MAX_GOODBYE_BYTES = 1 << 13;

    /** Takes what a stream holds. */
    interface Sink {
        /** Returns the largest packet that is allowed now, or -1 if nothing more is wanted. */
        int maxPacketBytes();

        void packet(Lane lane, byte[] bytes);

        void goodbye(Lane lane, Disconnect why);

        void fail(Disconnect why);
    }

    private final Lane lane;
    private final Sink sink;

    StreamDecoder(Lane lane, Sink sink) {
        this.lane = lane;
        this.sink = sink;
    }

    static ByteBuf packet(byte[] bytes) {
        return Unpooled.wrappedBuffer(
                Unpooled.copyInt(bytes.length), Unpooled.wrappedBuffer(bytes));
    }

    @SuppressWarnings("EnumOrdinal")
    static ByteBuf goodbye(Disconnect why) {
        byte[] text = why.message().getBytes(UTF_8);
        return Unpooled.buffer()
                .writeInt(-1 - text.length)
                .writeByte(why.reason().ordinal())
                .writeBytes(text);
    }

    /** Returns what the other side says. Only this side can find that a certificate has changed. */
    static Disconnect disconnect(int reason, String message) {
        Disconnect.Reason[] known = Disconnect.Reason.values();
        return new Disconnect(
                reason >= 0
                                && reason < known.length
                                && known[reason] != Disconnect.Reason.CERTIFICATE_CHANGED
                        ? known[reason]
                        : Disconnect.Reason.FAILED,
                message);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        int limit = sink.maxPacketBytes();
        if (limit < 0) {
            in.skipBytes(in.readableBytes());
            return;
        }
        if (in.readableBytes() < Integer.BYTES) {
            return;
        }
        long length = in.getInt(in.readerIndex());
        if (length > limit || -length > MAX_GOODBYE_BYTES) {
            in.skipBytes(in.readableBytes());
            sink.fail(
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "A packet of %d bytes is too large".formatted(Math.abs(length))));
        } else if (in.readableBytes() - Integer.BYTES >= Math.abs(length)) {
            in.skipBytes(Integer.BYTES);
            if (length < 0) {
                sink.goodbye(
                        lane, disconnect(in.readByte(), in.readString((int) -length - 1, UTF_8)));
            } else {
                byte[] bytes = new byte[(int) length];
                in.readBytes(bytes);
                sink.packet(lane, bytes);
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        sink.fail(
                new Disconnect(
                        Disconnect.Reason.MALFORMED, "A stream has broken: " + cause.getMessage()));
    }
}
