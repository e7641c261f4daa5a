<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" allowed_cpuset="0x0000ffff" nodeset="0x0000000f" complete_nodeset="0x0000000f" allowed_nodeset="0x0000000f" gp_index="1">
    <object type="Package" os_index="0" cpuset="0x000000ff" complete_cpuset="0x000000ff" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="32">
      <object type="L3Cache" cpuset="0x0000000f" complete_cpuset="0x0000000f" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="14" cache_size="16777216" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="NUMANode" os_index="0" cpuset="0x0000000f" complete_cpuset="0x0000000f" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="16">
          <page_type size="4096" count="0"/>
        </object>
        <object type="PCIDev" gp_index="1001" pci_busid="0000:01:00.0" pci_type="0200 [8086:0001] [8086:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1002" name="eth0" osdev_type="2"/>
        </object>
        <object type="PCIDev" gp_index="1003" pci_busid="0000:02:00.0" pci_type="0302 [10de:0001] [10de:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1004" name="card0" osdev_type="1"/>
        </object>
        <object type="L2Cache" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="4" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="3">
            <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="2"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="7" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="6">
            <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="5"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="10" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="9">
            <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="8"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="13" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="12">
            <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="11"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x000000f0" complete_cpuset="0x000000f0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="29" cache_size="16777216" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="NUMANode" os_index="1" cpuset="0x000000f0" complete_cpuset="0x000000f0" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="31">
          <page_type size="4096" count="0"/>
        </object>
        <object type="PCIDev" gp_index="1005" pci_busid="0000:23:00.0" pci_type="0302 [10de:0001] [10de:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1006" name="card1" osdev_type="1"/>
        </object>
        <object type="L2Cache" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="19" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="18">
            <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="17"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="22" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="21">
            <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="20"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="25" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="24">
            <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="23"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="28" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="27">
            <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="26"/>
          </object>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x0000ff00" complete_cpuset="0x0000ff00" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="63">
      <object type="L3Cache" cpuset="0x00000f00" complete_cpuset="0x00000f00" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="45" cache_size="16777216" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="NUMANode" os_index="2" cpuset="0x00000f00" complete_cpuset="0x00000f00" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="47">
          <page_type size="4096" count="0"/>
        </object>
        <object type="PCIDev" gp_index="1007" pci_busid="0000:85:00.0" pci_type="0207 [15b3:0001] [15b3:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1008" name="ib0" osdev_type="2"/>
          <object type="OSDev" gp_index="1009" name="mlx5_0" osdev_type="3"/>
        </object>
        <object type="L2Cache" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="35" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="34">
            <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="33"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="38" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="37">
            <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="36"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="41" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="40">
            <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="39"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="44" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="43">
            <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="42"/>
          </object>
        </object>
      </object>
      <object type="L3Cache" cpuset="0x0000f000" complete_cpuset="0x0000f000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="60" cache_size="16777216" depth="3" cache_linesize="64" cache_associativity="0" cache_type="0">
        <object type="NUMANode" os_index="3" cpuset="0x0000f000" complete_cpuset="0x0000f000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="62">
          <page_type size="4096" count="0"/>
        </object>
        <object type="PCIDev" gp_index="1010" pci_busid="0000:c6:00.0" pci_type="0302 [10de:0001] [10de:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1011" name="card2" osdev_type="1"/>
        </object>
        <object type="PCIDev" gp_index="1012" pci_busid="0000:c7:00.0" pci_type="0208 [8086:0001] [8086:0001] 00" pci_link_speed="0">
          <object type="OSDev" gp_index="1013" name="ib1" osdev_type="2"/>
          <object type="OSDev" gp_index="1014" name="hfi1_0" osdev_type="3"/>
        </object>
        <object type="L2Cache" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="50" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="49">
            <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="48"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="53" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="52">
            <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="51"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="56" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="55">
            <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="54"/>
          </object>
        </object>
        <object type="L2Cache" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="59" cache_size="4194304" depth="2" cache_linesize="64" cache_associativity="0" cache_type="0">
          <object type="Core" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="58">
            <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="57"/>
          </object>
        </object>
      </object>
    </object>
  </object>
  <distances2 type="NUMANode" nbobjs="4" kind="5" name="NUMALatency" indexing="os">
    <indexes length="8">0 1 2 3 </indexes>
    <u64values length="48">10 12 32 30 12 10 30 32 32 30 10 12 30 32 12 10 </u64values>
  </distances2>
</topology>
