// A stand-in for the core of VirtusLab's Kotlin DSL, with its signatures, on the real Java SDK.

package com.pulumi.kotlin

import com.google.gson.JsonParser
import com.pulumi.Context
import com.pulumi.core.Either
import com.pulumi.core.Output
import com.pulumi.core.annotations.Import
import java.util.Optional
import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.startCoroutine
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonElement

@DslMarker
annotation class PulumiTagMarker

object Pulumi {
    // Nothing here really suspends, so the block has ended when it returns.
    fun run(block: suspend (Context) -> Unit) = conformance.Pulumi.run { context ->
        var outcome: Result<Unit>? = null
        block.startCoroutine(context, Continuation(EmptyCoroutineContext) { outcome = it })
        outcome!!.getOrThrow()
    }
}

abstract class KotlinResource(internal open val java: com.pulumi.resources.CustomResource) {
    val urn: Output<String> get() = java.urn()
    val id: Output<String> get() = java.id()

    @Suppress("UNCHECKED_CAST")
    protected fun <T> output(getter: String): Output<T> =
        (java.javaClass.getMethod(getter).invoke(java) as Output<*>).applyValue { fromJava(it) as T }
}

abstract class KotlinProviderResource(override val java: com.pulumi.resources.ProviderResource) : KotlinResource(java)

/** The fields of an input class or of its builder, by their names in the schema. */
@PulumiTagMarker
abstract class Fields(vararg given: Pair<String, Output<*>?>) {
    internal val given = given.toMap().toMutableMap()

    protected fun putOutput(name: String, value: Output<*>) {
        given[name] = value
    }

    protected fun putValue(name: String, value: Any?) {
        given[name] = value?.let { Output.of(it) }
    }

    /** Fills an input class of the Java SDK. */
    internal fun <T : Any> into(args: T): T = args.also {
        for (field in args.javaClass.declaredFields) {
            field.isAccessible = true
            field.set(args, given[field.getAnnotation(Import::class.java).name]?.applyValue(::toJava))
        }
    }
}

internal suspend fun <T> T.filled(block: suspend T.() -> Unit): T = also { block() }

private fun toJava(value: Any?): Any? = when (value) {
    is Fields -> value.given.mapValues { it.value?.applyValue(::toJava) }
    is JsonElement -> JsonParser.parseString(value.toString())
    is Either<*, *> -> toJava(if (value.isLeft) value.left() else value.right())
    is List<*> -> value.map(::toJava)
    is Map<*, *> -> value.mapValues { toJava(it.value) }
    else -> value
}

private fun fromJava(value: Any?): Any? = when {
    value is com.google.gson.JsonElement -> Json.parseToJsonElement(value.toString())
    value is Optional<*> -> fromJava(value.orElse(null))
    value is List<*> -> value.map(::fromJava)
    value is Map<*, *> -> value.mapValues { fromJava(it.value) }
    value == null || ".outputs." !in value.javaClass.name -> value
    else -> Class.forName(value.javaClass.name.replace(".outputs.", ".kotlin.outputs.")).constructors.single().newInstance(value)
}

@Suppress("UNCHECKED_CAST")
internal fun <T> read(java: Any, getter: String): T = fromJava(java.javaClass.getMethod(getter).invoke(java)) as T
