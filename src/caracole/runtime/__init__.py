"""What every long job needs: limits and progress, compiled kernels, and files."""

from caracole.runtime.watch import Progress, Watch, allowance_for

__all__ = ["Progress", "Watch", "allowance_for"]
