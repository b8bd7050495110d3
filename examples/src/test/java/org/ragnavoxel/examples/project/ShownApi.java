package org.ragnavoxel.examples.project;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ragnavoxel.examples.project.Api.Member;

/**
 * The part of an API that docs show: the types that they name, the members of those that they name,
 * and in turn the types that such members take and return.
 */
final class ShownApi {
    private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w*");
    private static final Pattern NEW = Pattern.compile("\\bnew (\\w+)");

    /** Names of types, constants and what is called, which leaves out a block's own variables. */
    private static final Pattern USED = Pattern.compile("\\b[A-Z]\\w*|\\w+(?=\\()");

    /** The arguments in {@code stamp(shape, id)}, and code that is a command, option or path. */
    private static final String NO_NAME = "(?<=\\(|, )[a-z]\\w*(?=[,)]|\\.\\.\\.)|^-.*|^\\S*/.*";

    /** Only exported packages are read, so an imported internal type has just its simple name. */
    private static final String INTERNAL = ".*\\.internal\\..*|[A-Z].*";

    private final Set<String> types = new TreeSet<>();
    private final List<Member> members = new ArrayList<>();

    private final Api api;
    private final List<String> allTypes;
    private final Set<String> words = new TreeSet<>();
    private final Set<String> constructed = new TreeSet<>();

    ShownApi(Api api, List<String> packages, List<Page> pages) {
        this.api = api;
        allTypes = packages.stream().flatMap(name -> api.typesIn(name).stream()).toList();
        for (Page page : pages) {
            for (String span : page.codeSpans()) {
                read(WORD, span.replaceAll(NO_NAME, ""));
            }
            for (Page.Block block : page.blocks("java")) {
                read(USED, block.code().replaceAll("//.*", ""));
            }
        }
        allTypes.stream().filter(type -> words.contains(simpleName(type))).forEach(this::add);

        // A table may list the calls of a type that it never names.
        Set<String> placed = members.stream().map(Member::name).collect(toSet());
        for (String type : allTypes) {
            if (api.membersOf(type).stream()
                    .anyMatch(member -> isShown(member) && !placed.contains(member.name()))) {
                add(type);
            }
        }
    }

    /**
     * Lists what a later version lacks.
     *
     * @param announced what it may lack, each as {@code Type} or {@code Type.member}
     */
    List<String> missingFrom(Api later, Set<String> announced) {
        Stream<String> lostTypes =
                types.stream()
                        .filter(type -> !later.has(type) && !announced.contains(simpleName(type)));
        Stream<String> lostMembers =
                members.stream()
                        .filter(member -> later.has(member.owner()) && !later.offers(member))
                        .filter(member -> !announced.contains(shortName(member)))
                        .map(Member::toString);
        return Stream.concat(lostTypes, lostMembers.sorted()).toList();
    }

    /** Returns how many types and members are shown. */
    int size() {
        return types.size() + members.size();
    }

    private void read(Pattern names, String code) {
        names.matcher(code).results().map(MatchResult::group).forEach(words::add);
        NEW.matcher(code).results().map(call -> call.group(1)).forEach(constructed::add);
    }

    private void add(String type) {
        if (!allTypes.contains(type) || !types.add(type)) {
            return;
        }
        for (Member member : api.membersOf(type)) {
            if (isShown(member)) {
                members.add(member);
                add(member.result());
                member.parameters().forEach(this::add);
            }
        }
    }

    private boolean isShown(Member member) {
        List<String> signature = new ArrayList<>(member.parameters());
        signature.add(member.result());
        return signature.stream().noneMatch(type -> type.matches(INTERNAL))
                && (member.name().equals(Api.CONSTRUCTOR)
                        ? constructed.contains(simpleName(member.owner()))
                        : words.contains(member.name()));
    }

    private static String shortName(Member member) {
        String owner = member.owner().replaceFirst("^([a-z0-9]+\\.)*", "");
        return member.name().equals(Api.CONSTRUCTOR) ? "new " + owner : owner + "." + member.name();
    }

    private static String simpleName(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }
}
