// A stand-in for the resource options of VirtusLab's Kotlin DSL, with its overloads.

package com.pulumi.kotlin.options

import com.pulumi.core.Output
import com.pulumi.kotlin.KotlinProviderResource
import com.pulumi.kotlin.KotlinResource
import com.pulumi.kotlin.PulumiTagMarker
import com.pulumi.kotlin.filled
import kotlin.time.Duration
import kotlin.time.toJavaDuration
import com.pulumi.core.Alias as JavaAlias

class Alias internal constructor(internal val java: JavaAlias)

@PulumiTagMarker
class AliasBuilder internal constructor() {
    internal val java = JavaAlias.builder()

    fun name(value: Output<String?>?) { java.name(value) }
    fun name(value: String?) { java.name(value) }
    fun type(value: Output<String?>?) { java.type(value) }
    fun type(value: String?) { java.type(value) }
    fun stack(value: Output<String?>?) { java.stack(value) }
    fun stack(value: String?) { java.stack(value) }
    fun project(value: Output<String?>?) { java.project(value) }
    fun project(value: String?) { java.project(value) }
    fun parent(value: KotlinResource?) { java.parent(value?.java) }
    fun parentUrn(value: Output<String?>?) { java.parentUrn(value) }
}

suspend fun alias(block: suspend AliasBuilder.() -> Unit) = Alias(AliasBuilder().filled(block).java.build())

fun noParent() = Alias(JavaAlias.noParent())

fun withUrn(urn: String) = Alias(JavaAlias.withUrn(urn))

@PulumiTagMarker
class CustomTimeoutsBuilder {
    internal val java = com.pulumi.resources.CustomTimeouts.builder()

    fun create(value: Duration?) { java.create(value?.toJavaDuration()) }
    fun update(value: Duration?) { java.update(value?.toJavaDuration()) }
    fun delete(value: Duration?) { java.delete(value?.toJavaDuration()) }
}

@PulumiTagMarker
class CustomResourceOptionsBuilder {
    internal val java = com.pulumi.resources.CustomResourceOptions.builder()

    fun additionalSecretOutputs(value: List<String>?) { java.additionalSecretOutputs(value) }
    fun additionalSecretOutputs(vararg values: String) { java.additionalSecretOutputs(*values) }
    fun aliases(vararg values: Alias) { java.aliases(values.map { Output.of(it.java) }) }
    fun aliases(vararg values: Output<Alias>) { aliases(values.toList()) }
    fun aliases(value: List<Output<Alias>>?) { java.aliases(value?.map { one -> one.applyValue { it.java } }) }
    suspend fun customTimeouts(block: suspend CustomTimeoutsBuilder.() -> Unit) { java.customTimeouts(CustomTimeoutsBuilder().filled(block).java.build()) }
    fun deleteBeforeReplace(value: Boolean) { java.deleteBeforeReplace(value) }
    fun dependsOn(vararg values: KotlinResource) { java.dependsOn(values.map { it.java }) }
    fun ignoreChanges(value: List<String>?) { java.ignoreChanges(value) }
    fun ignoreChanges(vararg values: String) { java.ignoreChanges(*values) }
    fun importId(value: String?) { java.importId(value) }
    fun parent(value: KotlinResource?) { java.parent(value?.java) }
    fun pluginDownloadURL(value: String?) { java.pluginDownloadURL(value) }
    fun protect(value: Boolean) { java.protect(value) }
    fun provider(value: KotlinProviderResource?) { java.provider(value?.java) }
    fun replaceOnChanges(value: List<String>?) { java.replaceOnChanges(value) }
    fun replaceOnChanges(vararg values: String) { java.replaceOnChanges(*values) }
    fun retainOnDelete(value: Boolean) { java.retainOnDelete(value) }
    fun version(value: String?) { java.version(value) }
}
