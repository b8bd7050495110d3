package org.ragnavoxel.examples.project;

import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.JavaFileObject;

/** The types and members that a program can use in one version of the libraries. */
final class Api {
    /** The name under which constructors are listed. */
    static final String CONSTRUCTOR = "<init>";

    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "byte", "char", "short", "int", "long", "float", "double");

    /** A field, method or constructor. Types are erased, and go by their canonical names. */
    record Member(
            String owner, String name, boolean isStatic, List<String> parameters, String result) {
        @Override
        public String toString() {
            return result + " " + owner + "." + name + "(" + String.join(", ", parameters) + ")";
        }
    }

    private final Elements elements;
    private final Types types;

    /** A type that is in the sources hides one of its name on the class path. */
    Api(List<? extends JavaFileObject> sources, String classPath) {
        JavacTask task = Javac.reader(sources, classPath);
        elements = task.getElements();
        types = task.getTypes();
    }

    /** Returns the public and protected types of a package, nested ones included. */
    List<String> typesIn(String packageName) {
        return visibleTypesIn(elements.getPackageElement(packageName)).toList();
    }

    boolean has(String type) {
        TypeElement element = elements.getTypeElement(type);
        return element != null && isVisible(element);
    }

    /** Returns a type's members, with those that it inherits from outside the JDK. */
    List<Member> membersOf(String type) {
        TypeElement owner = elements.getTypeElement(type);
        List<Member> members = new ArrayList<>();
        for (Element member : elements.getAllMembers(owner)) {
            if (isVisible(member)
                    && !(member instanceof TypeElement)
                    && !member.getEnclosingElement().toString().startsWith("java.")) {
                members.add(describe(owner, member));
            }
        }
        return members;
    }

    /** Tells whether a use of another version's member still compiles. */
    boolean offers(Member wanted) {
        TypeElement owner = elements.getTypeElement(wanted.owner());
        return elements.getAllMembers(owner).stream()
                .filter(member -> member.getSimpleName().contentEquals(wanted.name()))
                .filter(member -> isVisible(member) && !(member instanceof TypeElement))
                .anyMatch(member -> serves(describe(owner, member), wanted));
    }

    private boolean serves(Member offered, Member wanted) {
        List<String> given = wanted.parameters();
        return (offered.isStatic() || !wanted.isStatic())
                && offered.parameters().size() == given.size()
                && IntStream.range(0, given.size())
                        .allMatch(i -> isAssignable(given.get(i), offered.parameters().get(i)))
                && (wanted.result().equals("void")
                        || isAssignable(offered.result(), wanted.result()));
    }

    private boolean isAssignable(String from, String to) {
        TypeMirror source = resolve(from);
        TypeMirror target = resolve(to);
        return from.equals(to)
                || (source != null && target != null && types.isAssignable(source, target));
    }

    private TypeMirror resolve(String name) {
        if (PRIMITIVES.contains(name)) {
            return types.getPrimitiveType(TypeKind.valueOf(name.toUpperCase(Locale.ROOT)));
        }
        TypeElement element = elements.getTypeElement(name);
        return element == null ? null : types.erasure(element.asType());
    }

    private Member describe(TypeElement owner, Element member) {
        TypeMirror type = types.asMemberOf((DeclaredType) owner.asType(), member);
        List<String> parameters = List.of();
        if (type instanceof ExecutableType method) {
            parameters = method.getParameterTypes().stream().map(this::nameOf).toList();
            type = method.getReturnType();
        }
        return new Member(
                owner.getQualifiedName().toString(),
                member.getSimpleName().toString(),
                member.getModifiers().contains(Modifier.STATIC),
                parameters,
                member.getKind() == ElementKind.CONSTRUCTOR ? "void" : nameOf(type));
    }

    private String nameOf(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        return switch (erased.getKind()) {
            case ARRAY -> nameOf(((ArrayType) erased).getComponentType()) + "[]";
            case DECLARED, ERROR -> types.asElement(erased).toString();
            default -> erased.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    private static Stream<String> visibleTypesIn(Element outer) {
        return ElementFilter.typesIn(outer.getEnclosedElements()).stream()
                .filter(Api::isVisible)
                .flatMap(
                        type ->
                                Stream.concat(
                                        Stream.of(type.getQualifiedName().toString()),
                                        visibleTypesIn(type)));
    }

    private static boolean isVisible(Element element) {
        Set<Modifier> modifiers = element.getModifiers();
        return modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED);
    }
}
