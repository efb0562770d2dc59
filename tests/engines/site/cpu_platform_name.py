def name():
    return "cpu_platform.TorchPlatform"
