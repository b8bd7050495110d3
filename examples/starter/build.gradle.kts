plugins {
    application
}

group = "com.example"
version = "1.0"

val jvmFlags = listOf(
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    "-XX:+UseZGC",
)

repositories {
    mavenLocal { content { includeGroup("org.ragnavoxel") } }
    mavenCentral()
}

dependencies {
    implementation(platform("org.ragnavoxel:ragna-bom:0.2.0"))
    implementation("org.ragnavoxel:ragna-render-vulkan")
    implementation("org.ragnavoxel:ragna-storage")

    testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

java {
    toolchain.languageVersion = JavaLanguageVersion.of(25)
}

application {
    mainClass = "starter.Starter"
    applicationDefaultJvmArgs = jvmFlags
}

tasks.test {
    useJUnitPlatform()
    jvmArgs(jvmFlags)
    maxHeapSize = "1g"
}
