// A stand-in for the value types of Pulumi's .NET SDK. Which conversions and overloads there are
// follows the real SDK, since that decides what compiles. Every output is known at once.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Text.Json;
using System.Threading.Tasks;

namespace Pulumi;

/// <summary>What an output holds, with the URNs of the resources that it comes from.</summary>
internal record Held(object Value, bool IsSecret, IEnumerable<string> Sources)
{
    public static Held Plain(object value) => new(value, false, []);

    public static Held From(object value, params Held[] parts) =>
        new(value, parts.Any(part => part.IsSecret), parts.SelectMany(part => part.Sources).ToList());
}

internal interface IHolder
{
    Held Held { get; }
}

public sealed class Output<T> : IHolder
{
    internal Output(Held held) => Held = held;

    internal Held Held { get; }

    Held IHolder.Held => Held;

    internal T Value => (T)Held.Value;

    public Output<ValueTuple> Apply(Func<T, Task> function) => throw new NotSupportedException();

    public Output<U> Apply<U>(Func<T, U> function) => new(Held with { Value = function(Value) });

    public Output<U> Apply<U>(Func<T, Task<U>> function) => throw new NotSupportedException();

    public Output<U> Apply<U>(Func<T, Input<U>> function) => Apply(value => function(value).ToOutput());

    public Output<U> Apply<U>(Func<T, Output<U>> function)
    {
        var inner = function(Value).Held;
        return new(Held.From(inner.Value, Held, inner));
    }

    public override string ToString() => throw new InvalidOperationException("An output was used as text.");
}

public static class Output
{
    public static Output<T> Create<T>(T value) => new(Held.Plain(value));

    public static Output<T> CreateSecret<T>(T value) => CreateSecret(Create(value));

    public static Output<T> CreateSecret<T>(Task<T> value) => throw new NotSupportedException();

    public static Output<T> CreateSecret<T>(Output<T> value) => new(value.Held with { IsSecret = true });

    public static Output<T> Unsecret<T>(Output<T> value) => new(value.Held with { IsSecret = false });

    public static Output<string> Format(FormattableString text)
    {
        var parts = text.GetArguments().Select(part => (part as IHolder)?.Held ?? Held.Plain(part)).ToArray();
        return new(Held.From(string.Format(text.Format, parts.Select(part => part.Value).ToArray()), parts));
    }

    public static Output<(A, B)> Tuple<A, B>(Output<A> a, Output<B> b) =>
        new(Held.From((a.Value, b.Value), a.Held, b.Held));

    public static Output<(A, B, C)> Tuple<A, B, C>(Output<A> a, Output<B> b, Output<C> c) =>
        Tuple(a, b).Apply(t => c.Apply(last => (t.Item1, t.Item2, last)));

    public static Output<(A, B, C, D)> Tuple<A, B, C, D>(Output<A> a, Output<B> b, Output<C> c, Output<D> d) =>
        Tuple(a, b, c).Apply(t => d.Apply(last => (t.Item1, t.Item2, t.Item3, last)));

    public static Output<(A, B, C, D, E)> Tuple<A, B, C, D, E>(Output<A> a, Output<B> b, Output<C> c, Output<D> d, Output<E> e) =>
        Tuple(a, b, c, d).Apply(t => e.Apply(last => (t.Item1, t.Item2, t.Item3, t.Item4, last)));

    public static Output<(A, B, C, D, E, F)> Tuple<A, B, C, D, E, F>(
        Output<A> a, Output<B> b, Output<C> c, Output<D> d, Output<E> e, Output<F> f) =>
        Tuple(a, b, c, d, e).Apply(t => f.Apply(last => (t.Item1, t.Item2, t.Item3, t.Item4, t.Item5, last)));

    public static Output<(A, B, C, D, E, F, G)> Tuple<A, B, C, D, E, F, G>(
        Output<A> a, Output<B> b, Output<C> c, Output<D> d, Output<E> e, Output<F> f, Output<G> g) =>
        Tuple(a, b, c, d, e, f).Apply(t => g.Apply(last => (t.Item1, t.Item2, t.Item3, t.Item4, t.Item5, t.Item6, last)));

    public static Output<(A, B, C, D, E, F, G, H)> Tuple<A, B, C, D, E, F, G, H>(
        Output<A> a, Output<B> b, Output<C> c, Output<D> d, Output<E> e, Output<F> f, Output<G> g, Output<H> h) =>
        Tuple(a, b, c, d, e, f, g).Apply(t => h.Apply(last => (t.Item1, t.Item2, t.Item3, t.Item4, t.Item5, t.Item6, t.Item7, last)));
}

public class Input<T> : IHolder
{
    private protected Output<T> whole;

    private protected Input(Output<T> output) => whole = output;

    Held IHolder.Held => whole.Held;

    public static implicit operator Input<T>(T value) => Output.Create(value);

    public static implicit operator Input<T>(Output<T> value) => new(value);

    public static implicit operator Output<T>(Input<T> input) => input.whole;
}

public static class InputExtensions
{
    public static Output<T> ToOutput<T>(this Input<T> input) => input ?? Output.Create(default(T));

    public static void Add<A, B>(this InputList<Union<A, B>> list, Input<A> item) => list.Add(item.ToOutput().Apply(Union<A, B>.FromT0));

    public static void Add<A, B>(this InputList<Union<A, B>> list, Input<B> item) => list.Add(item.ToOutput().Apply(Union<A, B>.FromT1));
}

public sealed class InputList<T> : Input<ImmutableArray<T>>, IEnumerable
{
    public InputList() : base(Output.Create(ImmutableArray<T>.Empty)) { }

    private InputList(Output<ImmutableArray<T>> items) : base(items) { }

    public void Add(params Input<T>[] items)
    {
        foreach (var item in items)
        {
            whole = Output.Tuple(whole, item.ToOutput()).Apply(pair => pair.Item1.Add(pair.Item2));
        }
    }

    public void Add(InputList<T> items) => whole = Output.Tuple(whole, items.whole).Apply(pair => pair.Item1.AddRange(pair.Item2));

    public static implicit operator InputList<T>(T item) => new() { new Input<T>[] { item } };

    public static implicit operator InputList<T>(Output<T> item) => new() { new Input<T>[] { item } };

    public static implicit operator InputList<T>(Input<T> item) => new() { new[] { item } };

    public static implicit operator InputList<T>(T[] items) => Output.Create(items);

    public static implicit operator InputList<T>(Output<T>[] items) => items.Select(item => (Input<T>)item).ToArray();

    public static implicit operator InputList<T>(Input<T>[] items) => new() { items };

    public static implicit operator InputList<T>(List<T> items) => Output.Create(items);

    public static implicit operator InputList<T>(ImmutableArray<T> items) => Output.Create(items);

    public static implicit operator InputList<T>(Output<T[]> items) => items.Apply(all => all.ToImmutableArray());

    public static implicit operator InputList<T>(Output<List<T>> items) => items.Apply(all => all.ToImmutableArray());

    public static implicit operator InputList<T>(Output<IEnumerable<T>> items) => items.Apply(all => all.ToImmutableArray());

    public static implicit operator InputList<T>(Output<ImmutableArray<T>> items) => new(items);

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();
}

public sealed class InputMap<T> : Input<ImmutableDictionary<string, T>>, IEnumerable
{
    public InputMap() : base(Output.Create(ImmutableDictionary<string, T>.Empty)) { }

    private InputMap(Output<ImmutableDictionary<string, T>> entries) : base(entries) { }

    public void Add(string key, Input<T> value) => whole = Output.Tuple(whole, value.ToOutput()).Apply(pair => pair.Item1.Add(key, pair.Item2));

    public Input<T> this[string key]
    {
        set => Add(key, value);
    }

    public static implicit operator InputMap<T>(Dictionary<string, T> entries) => Output.Create(entries);

    public static implicit operator InputMap<T>(ImmutableDictionary<string, T> entries) => Output.Create(entries);

    public static implicit operator InputMap<T>(Output<Dictionary<string, T>> entries) => entries.Apply(all => all.ToImmutableDictionary());

    public static implicit operator InputMap<T>(Output<IDictionary<string, T>> entries) => entries.Apply(all => all.ToImmutableDictionary());

    public static implicit operator InputMap<T>(Output<ImmutableDictionary<string, T>> entries) => new(entries);

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();
}

internal interface IUnion
{
    object Value { get; }
}

public readonly struct Union<A, B> : IUnion
{
    internal Union(object value) => Value = value;

    public object Value { get; }

    public static Union<A, B> FromT0(A value) => new(value);

    public static Union<A, B> FromT1(B value) => new(value);

    public static implicit operator Union<A, B>(A value) => new(value);

    public static implicit operator Union<A, B>(B value) => new(value);
}

public sealed class InputUnion<A, B> : Input<Union<A, B>>
{
    private InputUnion(Output<Union<A, B>> value) : base(value) { }

    public static implicit operator InputUnion<A, B>(Union<A, B> value) => Output.Create(value);

    public static implicit operator InputUnion<A, B>(A value) => Output.Create(value);

    public static implicit operator InputUnion<A, B>(B value) => Output.Create(value);

    public static implicit operator InputUnion<A, B>(Input<A> value) => value.ToOutput();

    public static implicit operator InputUnion<A, B>(Input<B> value) => value.ToOutput();

    public static implicit operator InputUnion<A, B>(Output<Union<A, B>> value) => new(value);

    public static implicit operator InputUnion<A, B>(Output<A> value) => new(value.Apply(Union<A, B>.FromT0));

    public static implicit operator InputUnion<A, B>(Output<B> value) => new(value.Apply(Union<A, B>.FromT1));
}

public sealed class InputJson : Input<JsonElement>
{
    private InputJson(Output<JsonElement> value) : base(value) { }

    public static implicit operator InputJson(string text) => Output.Create(text);

    public static implicit operator InputJson(Output<string> text) => new(text.Apply(json => JsonDocument.Parse(json).RootElement));
}

public abstract class AssetOrArchive(string signature, string key, object value)
{
    internal Dictionary<string, object> Fields => new() { [Wire.Signature] = signature, [key] = value };
}

public abstract class Asset(string key, object value) : AssetOrArchive(Wire.Asset, key, value);

public abstract class Archive(string key, object value) : AssetOrArchive(Wire.Archive, key, value);

public sealed class StringAsset(string text) : Asset("text", text);

public sealed class FileAsset(string path) : Asset("path", path);

public sealed class RemoteAsset(string uri) : Asset("uri", uri);

public sealed class FileArchive(string path) : Archive("path", path);

public sealed class RemoteArchive(string uri) : Archive("uri", uri);

public sealed class AssetArchive(IDictionary<string, AssetOrArchive> assets) : Archive("assets", assets);
