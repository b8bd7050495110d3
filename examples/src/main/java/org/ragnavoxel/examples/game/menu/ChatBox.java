package org.ragnavoxel.examples.game.menu;

import org.ragnavoxel.net.ChatMessage;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.PlayerInfo;
import org.ragnavoxel.ui.Alignment;
import org.ragnavoxel.ui.Dialog;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Ui;

/** Shows the last lines of the chat, and who comes and goes. */
final class ChatBox {
    private static final int MOST_LINES = 6;
    private static final long SHOWN_NANOS = 15_000_000_000L;

    private final Ui ui;
    private final NetClient client;
    private final Panel lines =
            Panel.column().gap(3).align(Alignment.START).maxWidth(380).left(14).bottom(80);

    ChatBox(Ui ui, NetClient client) {
        this.ui = ui;
        this.client = client;
        ui.open(Screen.hud(lines));
        var _ = client.chat().onMessage(line -> add(line.toString()));
        var _ = client.players().onJoin(player -> tell(player, " is here"));
        var _ = client.players().onLeave(player -> tell(player, " has left"));
    }

    void ask() {
        var field = new TextField("").maxLength(ChatMessage.MAX_LENGTH);
        ui.open(Dialog.prompt("Chat", field, "Say", client.chat()::say).backdrop(0));
    }

    private void tell(PlayerInfo player, String news) {
        if (!player.isHost() && player.id() != client.playerId()) {
            add(player.name() + news);
        }
    }

    private void add(String text) {
        long since = System.nanoTime();
        Panel line = Panel.column(new Label(text).small()).padding(8, 3).background(0xA010151C);
        lines.add(line.onUpdate(self -> self.setVisible(System.nanoTime() - since < SHOWN_NANOS)));
        if (lines.children().size() > MOST_LINES) {
            lines.remove(lines.children().getFirst());
        }
    }
}
