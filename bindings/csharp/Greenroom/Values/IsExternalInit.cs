// The marker that C# 9 needs for `init`, which .NET Standard 2.1 lacks. Serialisers fill structs in through those accessors.

namespace System.Runtime.CompilerServices
{
    internal static class IsExternalInit
    {
    }
}
