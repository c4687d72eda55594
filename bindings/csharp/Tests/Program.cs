// Runs the tests, or one of the checks that compare platforms. The current folder must have `bindings/platforms/content` as `content`.

using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Greenroom.Tests
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            string? skipped = arguments.Length == 2 && arguments[0] == "--skip" ? arguments[1] : null;
            if (arguments.Length > 0 && skipped == null)
            {
                PlatformChecks.Run(arguments[0], arguments[1..]);
                return 0;
            }

            // A culture with a decimal comma and its own minus sign mustn't reach the JSON.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            culture.NumberFormat.NegativeSign = "\u2212";
            CultureInfo.CurrentCulture = culture;

            Type[] suites = { typeof(CommandTests), typeof(SaveTests), typeof(ToolTests), typeof(InteropTests) };
            int failures = 0;
            foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                if (skipped != null && test.Name.Contains(skipped))
                {
                    Console.WriteLine($"skipped {test.Name}");
                    continue;
                }
                try
                {
                    test.Invoke(null, null);
                    Console.WriteLine($"ok      {test.Name}");
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED  {test.Name}\n{failure.InnerException}");
                    failures++;
                }
            }
            return failures;
        }
    }
}
